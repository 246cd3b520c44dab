package org.splitpen.protocol.link;

/** What a party keeps for one key's protocol, beside the share. */
public record Durable(MaterialSource material, KeyState state) {
  /** For a protocol that keeps nothing. */
  static final Durable NONE = new Durable(new MemoryMaterial(), new MemoryState(new byte[0]));
}
