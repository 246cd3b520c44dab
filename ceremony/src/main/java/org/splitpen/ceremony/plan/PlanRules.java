package org.splitpen.ceremony.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitpen.api.Limits;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.recovery.repair.CommitmentScheme;

/** What every plan satisfies, whoever wrote it. */
public final class PlanRules {
  private PlanRules() {}

  /** The first rule that the plan breaks. */
  public static Optional<String> flaw(Plan plan) {
    if (!plan.id().matches("[0-9a-f]{32}") || !isName(plan.name()) || !hasItsParts(plan)) {
      return Optional.of("its fields are not those of a " + plan.purpose());
    }
    return switch (plan.purpose()) {
      case SETUP -> curves(plan).or(() -> roster(plan));
      case RESHARE -> curves(plan).or(() -> roster(plan)).or(() -> helpers(plan));
      case REPAIR ->
          plan.signingShares().isPresent()
              ? holderRepair(plan)
              : curves(plan).or(() -> helpers(plan)).or(() -> repair(plan));
      case RESTORE -> restore(plan);
    };
  }

  static Stream<Identity> identities(Plan plan) {
    var members = Stream.concat(plan.roster().stream(), plan.helpers().stream());
    return Stream.concat(members.map(Member::identity), Stream.ofNullable(plan.target()));
  }

  private static boolean hasItsParts(Plan plan) {
    boolean repair = plan.purpose() == Purpose.REPAIR;
    boolean restore = plan.purpose() == Purpose.RESTORE;
    boolean helped = repair || plan.purpose() == Purpose.RESHARE;
    return (plan.repair() != null) == repair
        && (plan.restore() != null) == restore
        && (plan.target() != null) == (repair || restore)
        && (plan.committee() != null) == (helped && plan.signingShares().isEmpty())
        && (helped || plan.helpers().isEmpty())
        && (!(repair || restore) || plan.roster().isEmpty());
  }

  private static Optional<String> curves(Plan plan) {
    var ordered = Stream.of(Curve.values()).map(Curve::id).filter(plan.curves()::contains).toList();
    return unless(
        !ordered.isEmpty() && ordered.equals(plan.curves()),
        "its curves are unknown, repeated or out of order");
  }

  private static Optional<String> roster(Plan plan) {
    int count = plan.roster().size();
    if (count > Plan.MOST_CUSTODIANS) {
      return Optional.of(
          "there are %d custodians, and the limit is %d".formatted(count, Plan.MOST_CUSTODIANS));
    }
    if (plan.threshold() < 2 || plan.threshold() > count) {
      return Optional.of(
          "the threshold is %d, but must be at least 2 and at most the number of custodians, %d"
              .formatted(plan.threshold(), count));
    }
    return unless(
            IntStream.range(0, count).allMatch(i -> plan.roster().get(i).index() == i + 1),
            "the custodians are not numbered from 1")
        .or(() -> distinct(plan.roster()));
  }

  private static Optional<String> helpers(Plan plan) {
    var basis = requireNonNull(plan.committee());
    if (!basis.keys().stream().map(PublicShares::curve).toList().equals(plan.curves())
        || basis.threshold() < 2
        || basis.threshold() > Plan.MOST_CUSTODIANS
        || basis.epoch() < 1
        || basis.epoch() == Integer.MAX_VALUE
        || basis.keys().stream().anyMatch(key -> key.publicShares().size() != size(basis))) {
      return Optional.of("it does not describe a committee");
    }
    if (plan.helpers().size() != basis.threshold()) {
      return Optional.of(
          "it takes exactly %d custodians to help, not %d"
              .formatted(basis.threshold(), plan.helpers().size()));
    }
    var indices = plan.helpers().stream().map(Member::index).toList();
    return distinct(plan.helpers())
        .or(() ->
            unless(
                indices.equals(
                    IntStream.rangeClosed(1, size(basis))
                        .filter(indices::contains)
                        .boxed()
                        .toList()),
                "the helpers' numbers are not the committee's, in order"));
  }

  private static Optional<String> repair(Plan plan) {
    var repair = requireNonNull(plan.repair());
    var target = requireNonNull(plan.target());
    // The share at index 0 is the recovery key itself.
    if (repair.index() < 1 || repair.index() > size(requireNonNull(plan.committee()))) {
      return Optional.of(
          "it asks for share number %d, which is no custodian's".formatted(repair.index()));
    }
    return repairers(plan).or(() -> custodian(target));
  }

  private static Optional<String> holderRepair(Plan plan) {
    var helpers = plan.helpers();
    var shares = plan.signingShares().orElseThrow();
    if (!helpers.stream().map(Member::index).toList().equals(List.of(1, 2))
        || helpers.getFirst().is(helpers.getLast().identity())
        || !helpers.stream().map(Member::name).allMatch(PlanRules::isName)) {
      return Optional.of("it takes exactly two other holders to help");
    }
    if (helpers.stream().anyMatch(it -> it.identity().fingerprint().equals(shares.holder()))) {
      return Optional.of("the lost holder cannot help to repair its own shares");
    }
    // It is still pinned, so whoever has its old HSM would get shares that a refresh took from it.
    if (requireNonNull(plan.target()).fingerprint().equals(shares.holder())) {
      return Optional.of("it gives the shares to the lost holder, and not to a new machine");
    }
    return unless(
            requireNonNull(plan.repair()).index() == SigningShares.TARGET
                && plan.curves().isEmpty()
                && shares.isSound(),
            "it does not describe keys with three or more holders")
        .or(() -> repairers(plan))
        .or(() -> party(requireNonNull(plan.target())));
  }

  private static Optional<String> repairers(Plan plan) {
    var repair = requireNonNull(plan.repair());
    for (Member helper : plan.helpers()) {
      if (helper.index() == repair.index()) {
        return Optional.of(helper.name() + " cannot help to repair their own share");
      }
      if (helper.is(requireNonNull(plan.target()))) {
        return Optional.of(helper.name() + " is a helper, and cannot receive a second share");
      }
    }
    return unless(isName(repair.name()), "it names nobody")
        .or(() ->
            unless(
                CommitmentScheme.named(repair.commitment()).isPresent(),
                "its commitment scheme is unknown"));
  }

  private static Optional<String> restore(Plan plan) {
    var restore = requireNonNull(plan.restore());
    var target = requireNonNull(plan.target());
    boolean hashes =
        Fingerprint.isOne(restore.holder())
            && !restore.committees().isEmpty()
            && restore.committees().stream().allMatch(Fingerprint::isOne);
    return unless(hashes, "it names no holder or no committee").or(() -> party(target));
  }

  private static Optional<String> party(Identity target) {
    return unless(
        Stream.of(PartyRole.values()).anyMatch(role -> role.toString().equals(target.kind())),
        "%s is a %s, and only a coordinator or a cosigner can be restored to"
            .formatted(target.name(), target.kind()));
  }

  private static Optional<String> distinct(List<Member> members) {
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      for (Member earlier : members.subList(0, i)) {
        if (earlier.is(member.identity())) {
          return Optional.of(member.name() + " is named twice");
        }
        if (Member.sameName(earlier.name(), member.name())) {
          return Optional.of("two custodians are called " + member.name());
        }
      }
      var flaw =
          unless(isName(member.name()), "a custodian has no usable name")
              .or(() -> custodian(member.identity()));
      if (flaw.isPresent()) {
        return flaw;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> custodian(Identity identity) {
    return unless(
        identity.kind().equals(Member.KIND),
        "%s is a %s, and not a custodian".formatted(identity.name(), identity.kind()));
  }

  private static int size(Plan.Basis basis) {
    return basis.keys().getFirst().publicShares().size();
  }

  static boolean isName(String name) {
    return !name.isBlank()
        && name.getBytes(UTF_8).length <= Limits.NAME_BYTES
        && Names.printable(name).equals(name);
  }

  private static Optional<String> unless(boolean holds, String flaw) {
    return holds ? Optional.empty() : Optional.of(flaw);
  }
}
