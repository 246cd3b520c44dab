package org.splitpen.e2e.faults;

import org.splitpen.api.PartyRole;

/** How many replicas each party has. */
record Layout(int coordinators, int cosigners) {
  /** From "2+1". */
  static Layout parse(String text) {
    String[] counts = text.split("\\+", 2);
    return new Layout(Integer.parseInt(counts[0]), Integer.parseInt(counts[1]));
  }

  int replicasOf(PartyRole role) {
    return role == PartyRole.COORDINATOR ? coordinators : cosigners;
  }

  boolean isOnPostgres(PartyRole role) {
    return replicasOf(role) > 1;
  }

  @Override
  public String toString() {
    return coordinators + "+" + cosigners;
  }
}
