package org.splitpen.api.keys;

import java.util.List;

/** The bodies of an import's two requests (docs/protocol.md, section 2.6). Bytes are in Base64. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public final class Imports {
  private Imports() {}

  /**
   * Begins an import.
   *
   * @param id the new key's id, which the importer draws
   */
  public record Order(String id, NewKey key) {}

  /** The proposal, and every holder's signed key for the run. */
  public record Offered(byte[] proposal, List<byte[]> offers) {}

  /** The importer's dealing, with every holder's encrypted share. */
  public record Dealt(byte[] split) {}

  /** The key, and every holder's signature on it. */
  public record Stored(KeyView key, byte[] commit) {}
}
