package org.splitpen.party.peers;

import java.util.Locale;

/** What a coordinator sends to a cosigner about a run, and what comes back. */
public enum RunAction {
  /** Nothing; the epoch and attempt of the key's highest run at the cosigner. */
  HIGHEST,
  /** A proposal; the cosigner's first message. */
  BEGIN,
  /** Every holder's message; the cosigner's next, and after the last its backup or PREPARED. */
  ROUND,
  /** Every holder's backup; the cosigner's PREPARED. */
  PREPARE,
  /** Which slow parts of material a run will need; how many of them the cosigner has made. */
  PARTS,
  /** The same, and a message of making the run's material; the reply, once its result is stored. */
  MATERIAL,
  /** The commit; nothing, once it is stored. */
  COMMIT,
  /** An abort; nothing, once it is stored. */
  ABORT,
  /** Nothing; the key's newest commit, or nothing if the cosigner has none. */
  SHOW,
  /** A committee's D; the cosigner's backup of its share of this committed run. */
  BACK_UP,
  /** Every holder's backup for this committed run; nothing, once they are stored. */
  KEEP_BACKUPS,
  /** Nothing; every holder's backup for this committed run, or none. */
  SHOW_BACKUPS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
