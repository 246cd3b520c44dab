package org.splitpen.party.approvals;

import java.util.List;
import org.splitpen.api.approvals.RequestView;
import org.splitpen.party.access.Act;

/** A coordinator's view of the requests that its clients have at cosigners. */
public interface RequestsElsewhere {
  List<RequestView> of(Act act, boolean all);
}
