package org.splitpen.cli.keys;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.keys.KeyView;
import org.splitpen.cli.shell.Invocation;

/** People know a key by its name, and the routes by its id. */
public final class Keys {
  private Keys() {}

  static void requireOneOrAll(@Nullable String name, boolean all) {
    if (all == (name != null)) {
      throw Problem.badRequest("either a key's name or --all is needed", "give one of the two");
    }
  }

  static List<KeyView> oneOrAll(PartyClient party, @Nullable String name) {
    return name == null ? party.keys() : List.of(named(party, name));
  }

  static Consumer<String> progress(Invocation call) {
    return report ->
        call.note(report.substring(0, 1).toUpperCase(Locale.ROOT) + report.substring(1) + ".");
  }

  public static KeyView named(PartyClient party, String name) {
    return party
        .keyNamed(Names.checked("the key's name", name))
        .orElseThrow(() ->
            new Problem(
                ProblemType.UNKNOWN_KEY,
                "this client has no key named \"%s\"".formatted(name),
                "see splitpen key list; a signer sees only the keys granted to it"));
  }
}
