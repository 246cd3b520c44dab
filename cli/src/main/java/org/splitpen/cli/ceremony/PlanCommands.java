package org.splitpen.cli.ceremony;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.Ceremonies;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.custodian.Custodian;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.planning.Planner;
import org.splitpen.ceremony.turn.Standing;
import org.splitpen.cli.shell.Choices;
import org.splitpen.cli.shell.Invocation;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.recovery.repair.CommitmentScheme;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code splitpen ceremony plan}. */
@Command(
    name = "plan",
    description =
        "Make the folder of a new ceremony. Its organiser needs no secret, and is not trusted.",
    footer =
        "  splitpen ceremony plan setup stick/setup --name vault --threshold 2 ana.json bo.json cy.json")
final class PlanCommands {
  private static final String FOLDER = "A new folder, on a USB stick or a shared drive.";
  private static final String COMMITTEE = "The committee.json from its last ceremony.";
  private static final String HOLDER = "The lost party's name or fingerprint.";
  private static final int MOST_DAYS = 365;

  @Option(
      names = "--days",
      paramLabel = "N",
      scope = ScopeType.INHERIT,
      description = "How long the ceremony may take. Default: 14 days.")
  int days = 14;

  private final Invocation call;

  PlanCommands(Invocation call) {
    this.call = call;
  }

  @Command(
      description =
          "Make a committee: every custodian gets a sheet, and any T of them can restore a party.",
      footer =
          "  splitpen ceremony plan setup stick/setup --name vault --threshold 2 ana.json bo.json cy.json")
  void setup(
      @Parameters(index = "0", paramLabel = "FOLDER", description = FOLDER) Path folder,
      @Option(
              names = "--name",
              required = true,
              paramLabel = "NAME",
              description = "The committee's name.")
          String name,
      @Option(
              names = "--threshold",
              required = true,
              paramLabel = "T",
              description = "How many custodians are needed; at least 2.")
          int threshold,
      @Option(
              names = "--curve",
              paramLabel = "CURVE",
              description = "A curve whose keys it will back up; repeatable. Default: P-256.")
          @Nullable List<String> curves,
      @Parameters(
              index = "1..*",
              arity = "1..*",
              paramLabel = "IDENTITY",
              description = "Each custodian's identity.json; at most 32.")
          List<Path> roster) {
    var chosen =
        requireNonNullElse(curves, List.of("P-256")).stream().map(PlanCommands::curve).toList();
    announce(folder, planner(folder).setup(name, threshold, chosen, identities(roster)));
  }

  @Command(
      description = {
        "Give a custodian their lost share again, with --committee and --for. No other sheet changes.",
        "Or, with --kit and --holder, have two holders give a new machine the shares of a lost third."
      },
      footer = {
        "  splitpen ceremony plan repair fix --committee vault.json --for cy --to cy.json --by ana,bo",
        "  splitpen ceremony plan repair fix --kit kit --holder west --to new.json --by east,coordinator"
      })
  void repair(
      @Parameters(paramLabel = "FOLDER", description = FOLDER) Path folder,
      @Option(names = "--committee", paramLabel = "FILE", description = COMMITTEE)
          @Nullable Path committee,
      @Option(
              names = "--for",
              paramLabel = "NAME",
              description = "The custodian whose share is lost.")
          @Nullable String lost,
      @Option(
              names = "--kit",
              paramLabel = "KIT",
              description = "A kit that a helper has just exported.")
          @Nullable Path kitFolder,
      @Option(names = "--holder", paramLabel = "NAME", description = HOLDER)
          @Nullable String holder,
      @Option(
              names = "--to",
              required = true,
              paramLabel = "IDENTITY",
              description = "The custodian's identity.json, old or new; or the new machine's.")
          Path target,
      @Option(
              names = "--by",
              required = true,
              split = ",",
              paramLabel = "NAME",
              description = "The helpers: as many custodians as the threshold, or two holders.")
          List<String> helpers,
      @Option(
              names = "--successor",
              paramLabel = "NAME=IDENTITY",
              description =
                  "The machine that has a helper's place, if no refresh has followed yet.")
          @Nullable Map<String, Path> successors,
      @Option(
              names = "--commitment",
              defaultValue = "feldman",
              paramLabel = "SCHEME",
              description = "hash, pedersen or feldman (default), which names a cheat soonest.")
          String commitment) {
    var ids = Stream.of(CommitmentScheme.values()).map(CommitmentScheme::id).toList();
    var scheme =
        CommitmentScheme.named(Choices.pick("commitment", commitment, ids, _ -> List.of()))
            .orElseThrow();
    Planner planner = planner(folder);
    if (committee != null && lost != null && kitFolder == null && holder == null) {
      announce(
          folder,
          planner.repair(Committee.read(committee), lost, identity(target), helpers, scheme));
    } else if (kitFolder != null && holder != null && committee == null && lost == null) {
      Identity machine = identity(target);
      Kit kit = Kit.open(kitFolder);
      KitAge.check(call, kit, false);
      var now = new HashMap<String, Identity>();
      if (successors != null) {
        successors.forEach((name, file) -> now.put(name, identity(file)));
      }
      announce(
          folder,
          planner.repair(kit, holder, machine, helpers, now, scheme, new Screen(call)::progress));
    } else {
      throw Problem.badRequest(
          "a repair is either of a custodian or of a holder",
          "give --committee and --for, or else --kit and --holder");
    }
  }

  @Command(
      description = "Give a new machine a lost party's shares of all the keys in a kit.",
      footer =
          "  splitpen ceremony plan restore stick/restore --kit kit --holder coordinator --to new/identity.json")
  void restore(
      @Parameters(paramLabel = "FOLDER", description = FOLDER) Path folder,
      @Option(
              names = "--kit",
              required = true,
              paramLabel = "KIT",
              description = "The newest kit, from the surviving party if there is one.")
          Path kitFolder,
      @Option(names = "--holder", required = true, paramLabel = "NAME", description = HOLDER)
          String holder,
      @Option(
              names = "--to",
              required = true,
              paramLabel = "IDENTITY",
              description = "The identity.json of a newly initialised party of the same role.")
          Path target) {
    Planner planner = planner(folder);
    Identity machine = identity(target);
    Kit kit = Kit.open(kitFolder);
    KitAge.check(call, kit, true);
    announce(folder, planner.restore(kit, holder, machine, new Screen(call)::progress));
  }

  @Command(
      description =
          "Hand a committee to a new roster or threshold. Backups stay good; every sheet is replaced.",
      footer =
          "  splitpen ceremony plan reshare new --committee vault.json --threshold 2 --by ana,bo ids/*")
  void reshare(
      @Parameters(index = "0", paramLabel = "FOLDER", description = FOLDER) Path folder,
      @Option(names = "--committee", required = true, paramLabel = "FILE", description = COMMITTEE)
          Path committee,
      @Option(
              names = "--threshold",
              required = true,
              paramLabel = "T",
              description = "How many of the new roster are needed; at least 2.")
          int threshold,
      @Option(
              names = "--by",
              required = true,
              split = ",",
              paramLabel = "NAME",
              description = "The dealers: as many present custodians as the present threshold.")
          List<String> dealers,
      @Parameters(
              index = "1..*",
              arity = "1..*",
              paramLabel = "IDENTITY",
              description = "The identity.json of everyone on the new roster.")
          List<Path> roster) {
    announce(
        folder,
        planner(folder).reshare(Committee.read(committee), threshold, dealers, identities(roster)));
  }

  private Planner planner(Path folder) {
    if (days < 1 || days > MOST_DAYS) {
      throw Problem.badRequest(
          "--days is %d, and a ceremony lasts from 1 to %d days".formatted(days, MOST_DAYS),
          "choose a number in that range");
    }
    return new Planner(folder, Duration.ofDays(days), InstantSource.system(), Disk.DURABLE);
  }

  private void announce(Path folder, Plan plan) {
    Standing standing =
        Ceremonies.status(CeremonyFolder.open(folder, Disk.DURABLE), InstantSource.system());
    call.report(
        StandingView.of(plan, standing, plan.words()), CeremonyCommands.table(plan).drain());
    call.note("");
    var screen = new Screen(call);
    screen.say(
        "The plan is written. Read its eight words aloud to everyone who takes part, in person or on one call. Do not send them with the folder: they are how each person knows that it was not changed.");
    new WhatNext(screen, folder, plan).tell(standing);
  }

  private static Curve curve(String typed) {
    return Curve.named(org.splitpen.cli.keys.Curve.named(typed).toString()).orElseThrow();
  }

  private static List<Identity> identities(List<Path> files) {
    return files.stream().map(PlanCommands::identity).toList();
  }

  private static Identity identity(Path file) {
    return Identity.read(Files.isDirectory(file) ? Custodian.identityFile(file) : file);
  }
}
