package org.splitpen.cli.keys;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.Connection;
import org.splitpen.api.client.Patience;
import org.splitpen.api.keys.Imports;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.keys.NewKey;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.generation.Importer;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.generation.SharedKey;
import org.splitpen.protocol.link.Protocols;

/** The importer's two requests to the coordinator (docs/protocol.md, section 2.6). */
final class ImportRun {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Connection coordinator;

  private final Consumer<String> progress;

  ImportRun(Connection coordinator, Consumer<String> progress) {
    this.progress = progress;
    this.coordinator = coordinator;
  }

  /** Returns once all {@code holders}, given by fingerprint, have signed for their shares of x. */
  KeyView split(SecretScalar x, NewKey key, List<String> holders) {
    var random = new SecureRandom();
    String protocol = key.protocol() == null ? Protocols.DEFAULT : key.protocol();
    var order = new Importer.Order(KeyId.random(random), key.name(), protocol, holders);
    String id = order.keyId().hex();
    var offered =
        Patience.awaitingMaterial(
            () -> post("/v1/imports", new Imports.Order(id, key), Imports.Offered.class), progress);
    Importer importer;
    try {
      importer = Importer.deal(order, offered.proposal(), offered.offers(), x, random);
    } catch (ProtocolFailure failure) {
      throw problem(failure, "no part of the key was sent");
    }
    var stored =
        post("/v1/imports/" + id, new Imports.Dealt(importer.message()), Imports.Stored.class);
    try {
      SharedKey signed = importer.confirm(stored.commit());
      if (!describes(stored.key(), signed)) {
        throw new PeerFault(Holder.COORDINATOR, Check.AGREEMENT);
      }
    } catch (ProtocolFailure failure) {
      throw problem(failure, "do not count on this import, and keep the file");
    }
    return stored.key();
  }

  private static boolean describes(KeyView view, SharedKey signed) {
    Proposal run = signed.proposal();
    return view.imported()
        && view.id().equals(run.keyId().hex())
        && view.name().equals(run.keyName())
        && view.curve().equals(run.curve().id())
        && view.publicKey().equals(HexFormat.of().formatHex(signed.publicKey().encode()))
        && (!view.backedUp() || !run.committees().isEmpty());
  }

  private <T> T post(String path, Object body, Class<T> answer) {
    return coordinator.json("POST", path, body, answer, Call.within(PATIENCE));
  }

  private static Problem problem(ProtocolFailure failure, String outcome) {
    return switch (failure) {
      case PeerFault fault ->
          new Problem(
              ProblemType.PEER_FAULT,
              "%s %s"
                  .formatted(
                      fault.culprit() == Holder.COORDINATOR ? "the coordinator" : "a cosigner",
                      fault.check().offence()),
              outcome + "; treat that party as compromised or failing until you know why");
      case OutOfStep mismatch ->
          new Problem(
              ProblemType.OUT_OF_STEP,
              "the coordinator's answer is not for this import: " + mismatch.getMessage(),
              outcome + "; check that it runs this version of Splitpen, and read its log");
    };
  }
}
