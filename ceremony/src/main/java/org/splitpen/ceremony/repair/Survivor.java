package org.splitpen.ceremony.repair;

import org.splitpen.ceremony.folder.Participant;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.protocol.curve.SecretScalar;

/** A party that helps to repair a fellow holder. */
public interface Survivor extends Participant {
  /** Refuses unless its own records and pins bear the plan out, key by key. */
  void requireMayHelp(Plan plan);

  /** Its share of one of the plan's keys, for the caller to close. */
  SecretScalar share(Plan plan, int place);

  /** Puts it on record that it is about to help. */
  void recordHelp(Plan plan);
}
