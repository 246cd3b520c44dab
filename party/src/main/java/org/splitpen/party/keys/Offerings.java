package org.splitpen.party.keys;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.ffi.MissingLibrary;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;

/** The curves and protocols that this party can hold a key for. */
public final class Offerings {
  private static final Map<String, Curve> OTHER_NAMES =
      Map.of(
          "prime256v1",
          Curve.P256,
          "secp256r1",
          Curve.P256,
          "secp384r1",
          Curve.P384,
          "secp521r1",
          Curve.P521);

  private Offerings() {}

  public static Curve curve(String name) {
    return Stream.of(Curve.values())
        .filter(curve -> curve.id().equalsIgnoreCase(name))
        .findFirst()
        .or(() -> Optional.ofNullable(OTHER_NAMES.get(name.toLowerCase(Locale.ROOT))))
        .orElseThrow(() ->
            Problem.badRequest(
                "there is no curve " + name, "choose P-256, P-384, P-521 or secp256k1"));
  }

  public static Protocol protocol(String name) {
    return Protocols.named(name)
        .orElseThrow(() ->
            Problem.badRequest(
                "there is no protocol " + name, "choose " + either(Protocols.names())));
  }

  /** The protocol, if it offers this curve. */
  public static Protocol protocol(String name, Curve curve) {
    Protocol protocol = protocol(name);
    if (!protocol.curves().contains(curve)) {
      throw Problem.badRequest(
          "the protocol %s does not offer %s".formatted(name, curve.id()),
          "choose the curve %s, or the protocol %s"
              .formatted(
                  either(protocol.curves().stream().map(Curve::id).toList()),
                  either(
                      Protocols.names().stream()
                          .filter(it -> protocol(it).curves().contains(curve))
                          .toList())));
    }
    return protocol;
  }

  private static String either(List<String> choices) {
    String others = String.join(", ", choices.subList(0, choices.size() - 1));
    return (others.isEmpty() ? "" : others + " or ") + choices.getLast();
  }

  /** Loads the curve's library, or says which one to install. */
  public static void load(Curve curve) {
    load(curve::load);
  }

  static void load(String protocol, Curve curve) {
    load(() -> protocol(protocol, curve).load(curve));
  }

  private static void load(Runnable loading) {
    try {
      loading.run();
    } catch (MissingLibrary e) {
      throw new Problem(
          ProblemType.INTERNAL, String.valueOf(e.getMessage()), "then start the party again");
    }
  }

  static void requireOffered(Proposal proposal) {
    Names.checked("a key's name", proposal.keyName());
    load(proposal.protocol(), proposal.curve());
  }
}
