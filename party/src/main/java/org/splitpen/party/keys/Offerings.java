package org.splitpen.party.keys;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.keys.KeyView;
import org.splitpen.protocol.blind.Blind;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.ffi.MissingLibrary;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.KeyType;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.store.keys.Key;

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

  public static KeyType type(String name) {
    return Protocols.type(name)
        .orElseThrow(() ->
            Problem.badRequest(
                "there is no protocol " + name,
                "choose "
                    + either(Protocols.names())
                    + ", or "
                    + Blind.NAME
                    + " for blind signatures"));
  }

  /** The type, if it offers this curve. */
  public static KeyType type(String name, Curve curve) {
    KeyType type = type(name);
    if (!type.curves().contains(curve)) {
      throw Problem.badRequest(
          "the protocol %s does not offer %s".formatted(name, curve.id()),
          "choose the curve %s, or the protocol %s"
              .formatted(
                  either(type.curves().stream().map(Curve::id).toList()),
                  either(
                      Protocols.names().stream()
                          .filter(it -> type(it).curves().contains(curve))
                          .toList())));
    }
    return type;
  }

  /** The protocol by which a key makes ECDSA, unless it is a blind key. */
  public static Protocol protocol(Key key) {
    if (type(key.protocol()) instanceof Protocol protocol) {
      return protocol;
    }
    throw KeyView.signsOnlyBlindly(key.name());
  }

  public static void requireBlind(Key key) {
    if (!key.protocol().equals(Blind.NAME)) {
      throw new Problem(
          ProblemType.WRONG_KEY_TYPE,
          "%s is no blind key".formatted(key.name()),
          "make one with splitpen key create KEY --protocol blind");
    }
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
    load(() -> type(protocol, curve).load(curve));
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
    KeyType type = type(proposal.protocol());
    if (proposal.holders().size() > type.mostHolders()) {
      throw Problem.badRequest(
          "a key of %s has at most %d holders".formatted(type.name(), type.mostHolders()),
          "name fewer cosigners");
    }
    // Its secret may have signed ECDSA, or be imported again to do so.
    if (proposal.imported() && !(type instanceof Protocol)) {
      throw Problem.badRequest(
          "a blind key cannot be imported", "make one with splitpen key create");
    }
    load(proposal.protocol(), proposal.curve());
  }
}
