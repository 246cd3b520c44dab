package org.splitpen.ceremony.planning;

import static java.util.Objects.requireNonNull;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.splitpen.ceremony.plan.Member;
import org.splitpen.ceremony.plan.Plan;
import org.splitpen.ceremony.plan.Purpose;
import org.splitpen.ceremony.plan.SigningShares;

/** A plan in plain words, as each person reads it before they agree to it. */
public final class PlanText {
  private static final int KEYS_SHOWN = 8;
  private static final DateTimeFormatter MINUTES =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private PlanText() {}

  public static String title(Plan plan) {
    return switch (plan.purpose()) {
      case SETUP -> "Setup of the committee \"%s\"".formatted(plan.name());
      case REPAIR ->
          plan.signingShares().isPresent()
              ? "Repair of the lost %s \"%s\""
                  .formatted(requireNonNull(plan.target()).kind(), plan.name())
              : "Repair of %s's share in the committee \"%s\""
                  .formatted(requireNonNull(plan.repair()).name(), plan.name());
      case RESHARE ->
          "Reshare of the committee \"%s\", to epoch %d".formatted(plan.name(), plan.newEpoch());
      case RESTORE ->
          "Restore of the lost %s \"%s\""
              .formatted(requireNonNull(plan.target()).kind(), plan.name());
    };
  }

  /** Each fact under its heading, in the order to show them. */
  public static List<Map.Entry<String, String>> facts(Plan plan) {
    var facts = new ArrayList<Map.Entry<String, String>>();
    if (!plan.roster().isEmpty()) {
      facts.add(Map.entry("custodians", names(plan.roster())));
      facts.add(
          Map.entry("needed", "any %d of %d".formatted(plan.threshold(), plan.roster().size())));
    }
    if (!plan.helpers().isEmpty()) {
      facts.add(
          Map.entry(
              plan.purpose() == Purpose.REPAIR ? "helpers" : "dealers", names(plan.helpers())));
    }
    if (plan.restore() != null) {
      facts.add(Map.entry("fingerprint", plan.restore().holder()));
      facts.add(Map.entry("kit's hash", plan.restore().kit()));
    }
    plan.signingShares()
        .ifPresent(it -> {
          facts.add(Map.entry("fingerprint", it.holder()));
          facts.add(Map.entry("keys", someOf(it.keys())));
        });
    if (plan.target() != null) {
      facts.add(
          Map.entry(
              "goes to",
              "a %s that calls itself \"%s\""
                  .formatted(plan.target().kind(), plan.target().name())));
    }
    if (plan.repair() != null) {
      facts.add(Map.entry("commitment", plan.repair().commitment()));
    }
    if (!plan.curves().isEmpty()) {
      facts.add(Map.entry("curves", String.join(", ", plan.curves())));
    }
    facts.add(Map.entry("expires", MINUTES.format(plan.expires())));
    return facts;
  }

  private static String someOf(List<SigningShares.Sharing> keys) {
    return keys.stream()
            .limit(KEYS_SHOWN)
            .map(SigningShares.Sharing::name)
            .collect(Collectors.joining(", "))
        + (keys.size() > KEYS_SHOWN ? " and %d more".formatted(keys.size() - KEYS_SHOWN) : "");
  }

  private static String names(List<Member> members) {
    return members.stream().map(Member::name).collect(Collectors.joining(", "));
  }
}
