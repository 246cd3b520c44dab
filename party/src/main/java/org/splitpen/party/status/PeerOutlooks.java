package org.splitpen.party.status;

import org.splitpen.api.client.Call;
import org.splitpen.api.status.Outlook;

/** A coordinator's way to ask a cosigner which keys it would sign with. A cosigner has none. */
public interface PeerOutlooks {
  Outlook of(String fingerprint, Call call);
}
