package org.splitpen.party.peers;

import java.util.Locale;

/** What a message on a link is for. Its bytes are the protocol's own. */
public enum LinkAction {
  /** The first message of a link. */
  OPEN,
  /** Any further message of opening or presigning. */
  STEP,
  /** Any message of a signature. */
  SIGN,
  /** A coordinator's log of a card; the link's presignatures, wrapped for that card. */
  WRAP;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
