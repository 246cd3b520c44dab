package org.splitpen.cli.ceremony;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.plan.Purpose;
import org.splitpen.ceremony.restore.RestoreCeremony;
import org.splitpen.ceremony.turn.Standing;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.recovery.repair.CommitmentScheme;

/** The end of every screen: whom the folder goes to, or what is left to do once it is finished. */
record WhatNext(Screen screen, Path folder, Plan plan) {
  void tell(Standing standing) {
    standing.notes().forEach(screen::say);
    if (!standing.done()) {
      screen.say(
          "The ceremony is at step %d of %d, which is to %s."
              .formatted(standing.step(), standing.steps(), standing.task()));
      String names = String.join(", ", standing.waitingFor());
      // The new machine usually has the lost one's name.
      boolean toMachine =
          plan.purpose() == Purpose.RESTORE && standing.step() != RestoreCeremony.ANSWERING;
      screen.say(
          toMachine
              ? "The folder goes to the new machine. Its administrator runs, with its folder as DIR:"
              : "The folder goes to: %s. Each runs, with their own folder as DIR:"
                  .formatted(names));
      screen.show("splitpen ceremony next %s --dir DIR".formatted(Quoting.shell(folder)));
      return;
    }
    String committee = Quoting.shell(folder.resolve("committee.json"));
    switch (plan.purpose()) {
      case SETUP -> add("The committee is complete.", committee);
      case RESHARE -> {
        screen.say(
            "The new committee is complete. The folder goes round once more: each custodian of the old one runs `splitpen ceremony next`, which erases their old share, and destroys their old sheet.");
        add("Backups stay good.", committee);
      }
      case REPAIR -> {
        screen.say(
            plan.signingShares().isPresent()
                ? "The repair is complete. " + dropKit()
                : "The repair is complete, and no other sheet has changed. Use %s from now on: it has everyone's present identity."
                    .formatted(committee));
        if (CommitmentScheme.named(requireNonNull(plan.repair()).commitment())
            .orElseThrow()
            .hides()) {
          screen.say(
              "The folder goes round once more: each helper runs `splitpen ceremony next`, which erases the key that they made for this ceremony.");
        }
      }
      case RESTORE -> screen.say("The restore is complete. " + dropKit());
    }
    screen.say("Anyone can check this ceremony, and write its record, with:");
    screen.show("splitpen ceremony verify " + Quoting.shell(folder));
  }

  /** For the administrator of the new machine, whose folder is {@code dir}. */
  void tellRestored(Path dir, Identity machine) {
    boolean coordinator = machine.kind().equals(PartyRole.COORDINATOR.toString());
    String here = "splitpen --profile " + Quoting.shell(dir.resolve("admin.profile"));
    screen.say("To bring it into service:");
    if (plan.purpose() == Purpose.REPAIR) {
      screen.show(
          coordinator
              ? "1. Pair with each cosigner that did not help, which invites it with --replace:"
              : "1. Pin each other cosigner; any that did not help pins this one with --replace:",
          "     " + here + (coordinator ? " pair INVITATION" : " holder add IDENTITY"),
          "2. Add each committee that the keys are backed up to:",
          "     " + here + " committee add FILE",
          "3. Bring back the clients and policies that `config export` saved:",
          "     " + here + " config apply FILE",
          "4. Enable the keys, which are then refreshed:",
          "     " + here + " key enable --all");
      return;
    }
    screen.show(
        "1. Start it, unless it is serving:",
        "     splitpen %s serve --dir %s".formatted(machine.kind(), Quoting.shell(dir)),
        "2. Add each committee in %s, having heard its words from a custodian:"
            .formatted(folder.resolve("committees")),
        "     " + here + " committee add FILE",
        "3. The cosigner's administrator invites the coordinator, by the name that it had:",
        "     " + (coordinator ? "splitpen" : here) + " invite NAME --role coordinator --replace",
        "4. The coordinator's administrator pairs, with that invitation:",
        "     " + (coordinator ? here : "splitpen") + " pair INVITATION --replace",
        "5. Bring back the clients and policies that `config export` saved:",
        "     " + here + " config apply FILE",
        "6. Enable the keys, which are then refreshed:",
        "     " + here + " key enable --all");
  }

  private String dropKit() {
    return "Delete %s from every copy of this folder: enough custodians together could read it."
        .formatted(Quoting.shell(CeremonyFolder.kitIn(folder)));
  }

  private void add(String news, String committee) {
    screen.say(
        news
            + " Each party's administrator now hears the committee's words from a custodian, whose sheet has them, and runs:");
    screen.show("splitpen committee add " + committee);
  }
}
