package org.splitpen.e2e.faults;

import org.splitpen.api.PartyRole;

/**
 * One thing that goes wrong.
 *
 * @param toDatabase a network's fault is between the replica and its database, and not before its
 *     port
 * @param onset how far into the making or refreshing of a key it strikes, in per cent
 * @param millis how long it lasts at least
 * @param outlasts it goes on until the calls under way have ended, so only a deadline can end them
 */
record Fault(
    Kind kind,
    PartyRole role,
    int replica,
    boolean toDatabase,
    int onset,
    int millis,
    boolean outlasts) {
  enum Kind {
    KILL,
    KILL_ALL,
    TERMINATE,
    PAUSE,
    CUT,
    DELAY,
    SILENCE,
    LOSE_ANSWERS,
    RESTART_POSTGRES,
    RESTART_HSM,
    PAUSE_HSM,
    FILL_DISK,
    RESTORE_DATABASE;

    boolean isOfTheNetwork() {
      return this == CUT || this == DELAY || this == SILENCE || this == LOSE_ANSWERS;
    }

    boolean isOfOneReplica() {
      return isOfTheNetwork() || this == KILL || this == TERMINATE || this == PAUSE;
    }

    boolean stalls() {
      return this == PAUSE || this == SILENCE || this == LOSE_ANSWERS || this == PAUSE_HSM;
    }
  }

  /** Two restored databases can both lack a key, which then needs its custodians. */
  boolean canOverlap(Fault other) {
    return role == other.role
        ? kind.isOfTheNetwork() != other.kind.isOfTheNetwork()
        : kind != Kind.RESTORE_DATABASE || other.kind != Kind.RESTORE_DATABASE;
  }

  @Override
  public String toString() {
    return "%s %s%s%s at %d%% for %d ms%s"
        .formatted(
            kind,
            role,
            kind.isOfOneReplica() ? "-" + replica : "",
            toDatabase ? " to its database" : "",
            onset,
            millis,
            outlasts ? " and past the calls" : "");
  }
}
