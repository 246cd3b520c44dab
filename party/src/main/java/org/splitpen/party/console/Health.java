package org.splitpen.party.console;

import org.splitpen.api.status.Outlook;

/** Whether a key signs now and, unless it simply does, why not and what to do. */
record Health(Mark mark, boolean signs, String reason, String next) {
  static final Health READY = new Health(Mark.good("Ready"), true, "", "");

  static final Health BY_CARD =
      new Health(Mark.good("With its card"), true, "a card signs in the cosigner's place", "");
  static final Health DELETING =
      new Health(
          Mark.warn("To be deleted"),
          false,
          "waiting to be deleted",
          "splitpen key enable KEY calls that off");

  static Health down(String reason, String next) {
    return new Health(Mark.bad("Cannot sign"), false, reason, next);
  }

  /** {@code party} is as messages name it. */
  static Health of(Outlook.State state, String party) {
    String rules = "splitpen policy show KEY, at %s, gives the rules".formatted(party);
    return switch (state) {
      case READY -> READY;
      case NEEDS_APPROVAL ->
          new Health(
              Mark.good("With approval"), true, "approvers at %s agree first".formatted(party), "");
      case BY_CARD -> BY_CARD;
      case CARD_SPENT ->
          down(
              "its card has no presignatures left", "splitpen card provision KEY, at the cosigner");
      case DISABLED ->
          held("Disabled", "disabled at " + party, "splitpen key enable KEY, at " + party);
      case FROZEN ->
          down("its protocol has frozen it", "see the alarms, and splitpen key show KEY");
      case EXPIRED ->
          held(
              "Policy expired",
              "the policy at %s has expired".formatted(party),
              "splitpen policy set KEY FILE, at %s, with a later date".formatted(party));
      case OUTSIDE_HOURS ->
          held("Outside its hours", "outside the hours of the policy at " + party, rules);
      case RATE_USED_UP ->
          held("Rate used up", "the rate of the policy at %s is used up".formatted(party), rules);
      case TOO_FEW_APPROVERS ->
          down(
              "too few of the policy's approvers are still enrolled at " + party,
              "enrol them again there, or change the policy");
      case NO_MATERIAL ->
          down(party + " has lost the key's material", "wait a minute while it is made again");
      case NO_HSM ->
          down(
              "the HSM of %s is unavailable".formatted(party),
              "bring it back; the party then resumes by itself");
      case NO_SHARE ->
          down(
              party + " has no share that it can open",
              "after a restored database, wait a minute; otherwise restore that party, unless the key was deleted there");
    };
  }

  /** Somebody decided it, so it is no outage. */
  private static Health held(String words, String reason, String next) {
    return new Health(Mark.warn(words), false, reason, next);
  }
}
