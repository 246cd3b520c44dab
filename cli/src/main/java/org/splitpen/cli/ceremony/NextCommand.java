package org.splitpen.cli.ceremony;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.ceremony.Ceremonies;
import org.splitpen.ceremony.custodian.Custodian;
import org.splitpen.ceremony.custodian.Vault;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.ceremony.folder.Participant;
import org.splitpen.ceremony.party.PartyParticipant;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.planning.PlanText;
import org.splitpen.ceremony.sheet.SheetPdf;
import org.splitpen.ceremony.turn.Standing;
import org.splitpen.cli.custodian.Passphrases;
import org.splitpen.cli.shell.Choices;
import org.splitpen.cli.shell.HeardWords;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.cli.shell.Quoting;
import org.splitpen.protocol.secret.Secrets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code splitpen ceremony next}. */
@Command(
    name = "next",
    description = {
      "Do all that you can do now in a ceremony, and say whom the folder goes to.",
      "It is safe to run at any time, and to run again."
    },
    footer = "  splitpen ceremony next /media/stick/setup --dir ~/custodian")
final class NextCommand implements Runnable {
  @Parameters(paramLabel = "FOLDER", description = "The ceremony's folder.")
  Path path = Path.of("");

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "DIR",
      description = "Your own folder: a custodian's, or a party's.")
  Path dir = Path.of("");

  @Option(
      names = "--sheet",
      paramLabel = "FILE",
      description = "Your sheet as text, if your folder lacks its share. Give - to type it in.")
  @Nullable Path sheet;

  @Option(
      names = "--paper",
      paramLabel = "SIZE",
      description = "The paper for a new sheet: A4 (default) or Letter.")
  String paper = "A4";

  @Option(
      names = "--words",
      paramLabel = "WORDS",
      description = "For rehearsals: the plan's words, which then stand for every spoken check.")
  @Nullable String words;

  @Option(
      names = "--no-retype",
      description = "For rehearsals: leave a new sheet in your folder, and do not type it back.")
  boolean noRetype;

  @Option(
      names = "--passphrase-file",
      paramLabel = "FILE",
      description = "For rehearsals: read your passphrase from this file, of mode 0600.")
  @Nullable Path passphraseFile;

  private final Invocation call;

  NextCommand(Invocation call) {
    this.call = call;
  }

  @Override
  public void run() {
    var options =
        new Conversation.Options(
            words != null,
            noRetype,
            sheet,
            Choices.pick("paper", paper, List.of(SheetPdf.Paper.values()), _ -> List.of()));
    var folder = CeremonyFolder.open(path, Disk.DURABLE);
    Plan plan = folder.plan();
    if (words != null) {
      HeardWords.unlessGiven(call, words).require(plan.words(), "this folder's plan", "");
    }
    var screen = new Screen(call);
    screen.say(PlanText.title(plan));
    try (var secrets = new Secrets()) {
      Participant me = open(secrets);
      Standing standing =
          Ceremonies.next(
              folder, me, secrets.own(new Conversation(call, options)), InstantSource.system());
      var next = new WhatNext(screen, path, plan);
      if (standing.done()
          && me instanceof PartyParticipant
          && plan.target() != null
          && me.identity().fingerprint().equals(plan.target().fingerprint())) {
        next.tellRestored(dir, me.identity());
      }
      next.tell(standing);
      call.report(StandingView.of(plan, standing, null), "");
    }
  }

  private Participant open(Secrets owner) {
    if (Custodian.isAt(dir)) {
      return Custodian.open(
          dir,
          (identity, salt) ->
              owner.own(
                  new Vault(Passphrases.existing(call, passphraseFile, identity.name()), salt)),
          Disk.DURABLE);
    }
    if (PartyParticipant.isPartyFolder(dir)) {
      PartyParticipant party = PartyParticipant.open(dir);
      owner.own(party::close);
      return party;
    }
    throw new Problem(
        ProblemType.BAD_FILE,
        dir + " is neither a custodian's folder nor a party's",
        "check --dir, or make a folder with: splitpen custodian init NAME --dir "
            + Quoting.shell(dir));
  }
}
