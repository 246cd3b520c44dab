package org.splitpen.protocol.rounds;

import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.link.SigningAnswer;
import org.splitpen.protocol.link.Step;
import org.splitpen.protocol.secret.Wipeable;
import org.splitpen.protocol.wire.Reader;

/** A cosigner's secrets for one message of one signature. They answer once, and are then wiped. */
public interface SigningRound extends Wipeable {
  Place place();

  /** Decodes the message, and touches no secret. */
  Decoded read(Reader in) throws PeerFault;

  /** {@code answer} runs only if the policy allows what is asked. */
  record Decoded(Asked asked, Step<SigningAnswer> answer) {}
}
