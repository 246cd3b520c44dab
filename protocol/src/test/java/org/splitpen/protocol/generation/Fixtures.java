package org.splitpen.protocol.generation;

import static org.splitpen.protocol.Holder.COORDINATOR;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;

/** Stored bytes of format 1. They are added to, and never made again. */
public final class Fixtures {
  private Fixtures() {}

  public static byte[] read(String name) {
    try (var in = Fixtures.class.getResourceAsStream("/format-1/" + name + ".base64")) {
      return Base64.getMimeDecoder().decode(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Holder coordinator() throws ProtocolFailure {
    return Proposal.decode(read("proposal")).holder(COORDINATOR);
  }

  /** Decodes with the decoder for a fixture's format, and encodes the result. */
  static byte[] recode(String name, byte[] encoded) throws ProtocolFailure {
    return switch (name) {
      case "proposal" -> Proposal.decode(encoded).encode();
      case "shared-key" -> SharedKey.decode(encoded).encode();
      case "prepared" -> Prepared.decode(encoded).encode();
      case "commit", "refresh" -> Commit.decode(encoded).encode();
      case "abort" -> Abort.decode(encoded, coordinator()).encode();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
