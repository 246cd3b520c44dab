package org.splitpen.ceremony.planning;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.identity.Identity;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Disk;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.plan.PlanRules;
import org.splitpen.ceremony.plan.Purpose;
import org.splitpen.ceremony.plan.SigningShares;
import org.splitpen.ceremony.repair.RepairCeremony;
import org.splitpen.ceremony.restore.LostHolder;
import org.splitpen.ceremony.turn.Progress;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.recovery.repair.CommitmentScheme;

/** Makes the folder of a new ceremony, which lasts for {@code lifetime}. */
public record Planner(Path folder, Duration lifetime, InstantSource clock, Disk disk) {
  public Plan setup(String name, int threshold, Collection<Curve> curves, List<Identity> roster) {
    var ids = curves.stream().distinct().sorted().map(Curve::id).toList();
    Instant now = now();
    return write(
        new Plan(
            newId(),
            Purpose.SETUP,
            Names.checked("a committee's name", name),
            threshold,
            ids,
            now,
            now.plus(lifetime),
            numbered(roster),
            List.of(),
            null,
            null,
            null,
            null),
        List.of());
  }

  public Plan repair(
      Committee committee,
      String lost,
      Identity target,
      List<String> helpers,
      CommitmentScheme scheme) {
    Member member = named(committee, lost);
    Instant now = now();
    var plan =
        new Plan(
            newId(),
            Purpose.REPAIR,
            committee.name(),
            committee.threshold(),
            committee.plan().curves(),
            now,
            now.plus(lifetime),
            List.of(),
            named(committee, helpers),
            committee.basis(),
            target,
            new Plan.Repair(member.index(), member.name(), scheme.id(), null),
            null);
    RepairCeremony.checkPlan(checked(plan), committee);
    return write(plan, List.of(committee));
  }

  /**
   * Of every key in the kit that the lost holder had with both helpers.
   *
   * @param successors by a helper's name, the machine that has taken its place since the kit's
   *     epoch
   */
  public Plan repair(
      Kit kit,
      String holder,
      Identity target,
      List<String> helpers,
      Map<String, Identity> successors,
      CommitmentScheme scheme,
      Progress progress) {
    CeremonyFolder.requireUnused(folder);
    for (String name : successors.keySet()) {
      if (!helpers.contains(name)) {
        throw Problem.badRequest(
            "--successor names %s, and --by does not".formatted(name), "spell it as in --by");
      }
    }
    String hash = kit.hash();
    var holders = new KitHolders(kit, progress);
    Identity lost = holders.named(holder, "--holder");
    List<Identity> helping = helpers.stream().map(it -> holders.named(it, "--by")).toList();
    var keys = holders.heldByAll(Stream.concat(helping.stream(), Stream.of(lost)).toList());
    if (keys.isEmpty()) {
      throw Problem.badRequest(
          "no key in the kit is held by %s together with %s"
              .formatted(lost.name(), String.join(" and ", helpers)),
          "name two other holders of its keys; a key with only two needs ceremony plan restore");
    }
    if (!target.kind().equals(lost.kind()) || holders.holdsAny(target, keys)) {
      throw Problem.badRequest(
          "%s was a %s, and --to names no new one".formatted(lost.name(), lost.kind()),
          "make one with splitpen %s init, and give its identity.json".formatted(lost.kind()));
    }
    Instant now = now();
    var shares = new SigningShares(hash, lost.fingerprint(), keys);
    var plan =
        checked(
            new Plan(
                newId(),
                Purpose.REPAIR,
                lost.name(),
                2,
                List.of(),
                now,
                now.plus(lifetime),
                List.of(),
                numbered(
                    IntStream.range(0, helpers.size())
                        .mapToObj(i -> successors.getOrDefault(helpers.get(i), helping.get(i)))
                        .toList()),
                null,
                target,
                new Plan.Repair(SigningShares.TARGET, lost.name(), scheme.id(), shares),
                null));
    kit.copyTo(CeremonyFolder.kitIn(folder));
    return write(plan, List.of());
  }

  public Plan reshare(
      Committee committee, int threshold, List<String> dealers, List<Identity> roster) {
    Instant now = now();
    return write(
        new Plan(
            newId(),
            Purpose.RESHARE,
            committee.name(),
            threshold,
            committee.plan().curves(),
            now,
            now.plus(lifetime),
            numbered(roster),
            named(committee, dealers),
            committee.basis(),
            null,
            null,
            null),
        List.of(committee));
  }

  public Plan restore(Kit kit, String holder, Identity target, Progress progress) {
    CeremonyFolder.requireUnused(folder);
    String hash = kit.hash();
    String fingerprint = new KitHolders(kit, progress).named(holder, "--holder").fingerprint();
    LostHolder lost = LostHolder.in(kit, fingerprint, target, progress);
    Instant now = now();
    var restore =
        new Plan.Restore(
            hash, lost.fingerprint(), lost.committees().stream().map(Committee::hash).toList());
    var plan =
        checked(
            new Plan(
                newId(),
                Purpose.RESTORE,
                lost.name(),
                0,
                List.of(),
                now,
                now.plus(lifetime),
                List.of(),
                List.of(),
                null,
                target,
                null,
                restore));
    kit.copyTo(CeremonyFolder.kitIn(folder));
    return write(plan, lost.committees());
  }

  private Plan write(Plan plan, List<Committee> committees) {
    return CeremonyFolder.create(folder, checked(plan), committees, disk).plan();
  }

  private static Plan checked(Plan plan) {
    PlanRules.flaw(plan)
        .ifPresent(flaw -> {
          throw Problem.badRequest(
              flaw,
              "correct that and plan again; see: splitpen ceremony plan %s --help"
                  .formatted(plan.purpose()));
        });
    return plan;
  }

  private static List<Member> numbered(List<Identity> roster) {
    return IntStream.range(0, roster.size())
        .mapToObj(i -> new Member(i + 1, roster.get(i).name(), roster.get(i)))
        .toList();
  }

  private static List<Member> named(Committee committee, List<String> names) {
    return names.stream()
        .map(name -> named(committee, name))
        .sorted(Comparator.comparingInt(Member::index))
        .toList();
  }

  /** A name that has a comma cannot stand in a list, so a number will do too. */
  private static Member named(Committee committee, String name) {
    List<Member> members = committee.members();
    return members.stream()
        .filter(it -> Member.sameName(it.name(), name))
        .findFirst()
        .or(() ->
            members.stream()
                .filter(it -> name.strip().equals(String.valueOf(it.index())))
                .findFirst())
        .orElseThrow(() ->
            Problem.badRequest(
                "the committee \"%s\" has no custodian \"%s\"".formatted(committee.name(), name),
                "choose by name or number from: "
                    + members.stream()
                        .map(it -> it.name() + " (" + it.index() + ")")
                        .collect(Collectors.joining(", "))));
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.SECONDS);
  }

  private static String newId() {
    byte[] id = new byte[16];
    new SecureRandom().nextBytes(id);
    return HexFormat.of().formatHex(id);
  }
}
