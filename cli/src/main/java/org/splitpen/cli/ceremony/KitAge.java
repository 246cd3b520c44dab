package org.splitpen.cli.ceremony;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.kits.KitList;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.cli.shell.Invocation;

/** Asks the surviving party, if one is at hand, whether a kit is its newest. */
final class KitAge {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private KitAge() {}

  static void check(Invocation call, Kit kit, boolean needsBackups) {
    var screen = new Screen(call);
    List<KeyView> keys = List.of();
    String reason = "the profile's party has none of its keys";
    try (Connection party = call.profiles().read().connect()) {
      keys = List.of(party.json("GET", "/v1/keys", null, KeyView[].class, Call.within(PATIENCE)));
    } catch (Problem noAnswer) {
      reason = noAnswer.detail();
    }
    Set<String> inKit =
        kit.entries().stream()
            .filter(it -> !(needsBackups && it.lacksBackups()))
            .map(KitList.Entry::id)
            .collect(Collectors.toSet());
    if (keys.stream().noneMatch(key -> inKit.contains(key.id()))) {
      screen.say(
          "Could not check that this kit is current: %s. If the other party survives, use a kit that it has just exported, or give its --profile."
              .formatted(reason));
      return;
    }
    kit.requireNotOlderThan(keys);
    var lacking =
        keys.stream().filter(key -> !inKit.contains(key.id())).map(KeyView::name).toList();
    screen.say(
        lacking.isEmpty()
            ? "The kit is as new as the keys at the profile's party."
            : "The kit lacks %d of the keys at the profile's party, such as %s, and they will not come back. If they are backed up, export a new kit there and plan again."
                .formatted(lacking.size(), lacking.getFirst()));
  }
}
