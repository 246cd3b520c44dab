package org.splitpen.api.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.PublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.Names;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Role;
import org.splitpen.api.enrolment.ClientView;
import org.splitpen.api.files.Format;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Pem;
import org.splitpen.api.identity.Signer;
import org.splitpen.api.policy.PolicyView;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** What {@code config export} writes. It holds no secret. */
public record ConfigFile(
    Identity signer,
    Instant exported,
    List<ClientEntry> clients,
    List<PeerEntry> peers,
    List<CommitteeEntry> committees,
    List<TrustedEntry> trusted,
    List<PolicyEntry> policies,
    String signature) {
  public static final int LARGEST_BYTES = 16 << 20;

  private static final Format<ConfigFile> FORMAT =
      new Format<>(
          "config", 1, ConfigFile.class, "use the file as splitpen config export wrote it");

  /**
   * An enrolled client.
   *
   * @param publicKey its SubjectPublicKeyInfo, in Base64
   */
  public record ClientEntry(
      String name,
      Role role,
      String publicKey,
      @Nullable Instant until,
      boolean hasPin,
      List<ClientView.Grant> grants) {
    public PublicKey key() {
      return Pem.publicKey(Base64.getDecoder().decode(publicKey));
    }
  }

  /** A pinned peer, for review: only pairing gets the certificate that makes one usable. */
  public record PeerEntry(String name, @Nullable String url, Identity identity) {}

  /**
   * A pinned committee.
   *
   * @param own the party backed its own shares up to it, and not only accepted its peers'
   * @param document its {@code committee.json}
   */
  public record CommitteeEntry(String name, boolean own, JsonNode document) {}

  /** A client of the coordinator that a cosigner's administrator has pinned. */
  public record TrustedEntry(String name, Identity identity) {}

  /** The rules of the key with this id. */
  public record PolicyEntry(String key, String keyName, PolicyView rules) {}

  /** This, signed by the key of its signer. */
  public ConfigFile signedBy(Signer key) {
    return new ConfigFile(
        signer,
        exported,
        clients,
        peers,
        committees,
        trusted,
        policies,
        HexFormat.of().formatHex(key.sign(statement())));
  }

  /** Decodes a file that is as its signer made it. Anyone can sign one: the words say who did. */
  public static ConfigFile decode(byte[] content, Object origin) {
    if (content.length > LARGEST_BYTES) {
      throw FORMAT.damaged(origin, "it is larger than the limit of 16 MiB");
    }
    ConfigFile file = FORMAT.decode(content, origin);
    // A field that was passed over would be shown to a reviewer, and be neither signed nor applied.
    if (!Json.MAPPER.readTree(file.encode()).equals(Json.MAPPER.readTree(content))) {
      throw FORMAT.damaged(
          origin, "it was edited, or has a field that this version does not write");
    }
    if (!file.signer
        .verified("the signer in " + origin)
        .hasSigned(file.statement(), file.signature)) {
      throw FORMAT.damaged(origin, "it was changed after it was signed");
    }
    try {
      file.checkEntries(origin);
    } catch (IllegalArgumentException e) {
      throw FORMAT.damaged(origin, "a client's key is damaged");
    }
    return file;
  }

  public byte[] encode() {
    return FORMAT.encode(this);
  }

  private void checkEntries(Object origin) {
    boolean coordinator = signer.kind().equals(PartyRole.COORDINATOR.toString());
    if (!coordinator && !signer.kind().equals(PartyRole.COSIGNER.toString())) {
      throw FORMAT.damaged(origin, "its signer is not a party");
    }
    var seen = new HashSet<List<String>>();
    BiConsumer<String, String> once =
        (what, value) -> {
          if (!seen.add(List.of(what, Names.checked(what, value)))) {
            throw FORMAT.damaged(origin, "%s, %s, is there twice".formatted(what, value));
          }
        };
    for (ClientEntry client : clients) {
      once.accept("a client's name", client.name);
      once.accept("a key", Fingerprint.of(client.key()));
      if (client.role == Role.COORDINATOR
          || (client.role == Role.SIGNER ? !coordinator : !client.grants.isEmpty())) {
        throw FORMAT.damaged(
            origin, "%s has a role or grants that no invitation gives".formatted(client.name));
      }
    }
    for (PeerEntry peer : peers) {
      once.accept("a peer's name", peer.name);
      once.accept("a key", peer.identity.verified("a peer in " + origin).fingerprint());
      String kind = peer.identity.kind();
      if (!kind.equals(PartyRole.COSIGNER.toString())
          && (coordinator || !kind.equals(PartyRole.COORDINATOR.toString()))) {
        throw FORMAT.damaged(
            origin, "%s cannot be a %s's peer".formatted(peer.name, signer.kind()));
      }
    }
    committees.forEach(committee -> once.accept("a committee's name", committee.name));
    for (TrustedEntry client : trusted) {
      Identity identity = client.identity.verified("a trusted client in " + origin);
      once.accept("a trusted client's name", client.name);
      once.accept("a trusted key", identity.fingerprint());
      if (coordinator || !identity.kind().equals("client")) {
        throw FORMAT.damaged(
            origin, "%s cannot be a %s's trusted client".formatted(client.name, signer.kind()));
      }
    }
    for (PolicyEntry policy : policies) {
      once.accept("a policy's key", policy.key);
      Names.checked("a key's name", policy.keyName);
    }
  }

  /** Indentation, line ends and the order of fields are not signed. */
  private byte[] statement() {
    var tree = Json.MAPPER.valueToTree(this).asObject().without("signature");
    String sorted =
        Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED).writeValueAsString(tree);
    return LabelledFields.encode(
        "splitpen/config/v1", Map.of("sha256", Fingerprint.of(sorted.getBytes(UTF_8))));
  }
}
