package org.splitpen.protocol.generation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.IdentitySigner;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * One round of signed messages, as one holder sees it (section 2.2). Each signature covers the
 * history that its author saw. So a message that passes here was written for this very view of the
 * run, and its author alone answers for what it says.
 */
final class Broadcast {
  private static final int VERSION = 1;

  private final Proposal proposal;
  private final int self;
  private final int round;
  private final byte[] history;

  Broadcast(Proposal proposal, int self, int round, byte[] history) {
    this.proposal = proposal;
    this.self = self;
    this.round = round;
    this.history = history;
  }

  byte[] sign(byte[] body, IdentitySigner signer) {
    return new Writer()
        .u8(VERSION)
        .u8(round)
        .bytes(proposalHash())
        .sized(body)
        .sized(statement(self, body).signedBy(signer))
        .finish();
  }

  /**
   * Returns every holder's body, in order of their indices. In an import's first round the
   * importer's message follows them, as it came: it bears a proof in place of a signature.
   */
  List<byte[]> verify(List<byte[]> messages, byte[] ownBody) throws ProtocolFailure {
    int signed = Math.max(0, messages.size() - (proposal.isImport() && round == 1 ? 1 : 0));
    var bodies = new ArrayList<>(authenticate(messages.subList(0, signed)));
    // An older message of ours is signed too, and would take our fresh nonce out of the run id.
    if (!Arrays.equals(bodies.get(self - 1), ownBody)) {
      throw new PeerFault(Holder.COORDINATOR, Check.RELAY);
    }
    bodies.addAll(messages.subList(signed, messages.size()));
    return bodies;
  }

  /** The bodies of one signed message from each holder. */
  List<byte[]> authenticate(List<byte[]> messages) throws ProtocolFailure {
    if (messages.size() != proposal.holders().size()) {
      throw new PeerFault(Holder.COORDINATOR, Check.RELAY);
    }
    var bodies = new ArrayList<byte[]>();
    for (Holder author : proposal.holders()) {
      bodies.add(verify(author, messages.get(author.index() - 1)));
    }
    return bodies;
  }

  private byte[] verify(Holder author, byte[] message) throws ProtocolFailure {
    var in = new Reader(message, deliverer(author.index())).version(VERSION);
    if (in.u8() != round) {
      throw new OutOfStep(OutOfStep.Reason.OUT_OF_ORDER);
    }
    if (!Arrays.equals(in.bytes(proposal.curve().hashBytes()), proposalHash())) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_KEY);
    }
    byte[] body = in.sized(Relay.MAX_MESSAGE_BYTES);
    byte[] signature = Statement.readSignature(in);
    in.end();
    statement(author.index(), body).verify(author, signature, in.sender());
    return body;
  }

  /** The coordinator hears from each author. A cosigner hears only from the coordinator. */
  int deliverer(int author) {
    return self == Holder.COORDINATOR ? author : Holder.COORDINATOR;
  }

  /** The history once this round is over. It leaves out signatures, which anyone can vary. */
  byte[] extend(String label, List<byte[]> bodies) {
    var transcript =
        Transcript.labelled(proposal.curve(), label).add(proposal.encode()).add(history);
    bodies.forEach(transcript::add);
    return transcript.toBytes();
  }

  private Statement statement(int author, byte[] body) {
    var content =
        new Writer().sized(proposalHash()).sized(history).u8(round).u8(author).sized(body);
    return new Statement("generation", content.finish());
  }

  private byte[] proposalHash() {
    return Transcript.labelled(proposal.curve(), "proposal").add(proposal.encode()).toBytes();
  }
}
