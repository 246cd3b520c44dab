package org.splitpen.party.protocols;

import org.splitpen.api.Problem;
import org.splitpen.party.commit.TwoPhase;
import org.splitpen.party.keys.Offerings;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.protocol.link.KeyType;
import org.splitpen.protocol.link.Material;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.store.sealing.Run;

/**
 * A run's wish for the slow parts of its material.
 *
 * @param occasion names a refresh, of one key or of many. The parts must be younger than the first
 *     wish that named it. A new key needs none.
 */
public record Need(KeyType protocol, Curve curve, Run run, String occasion) {
  private static final int LONGEST = 64;

  public Need {
    if (!occasion.matches("[0-9A-Za-z-]{0,64}")) {
      throw Problem.badRequest(
          "an occasion is up to 64 letters, digits and hyphens", "draw one at random");
    }
    if (occasion.isEmpty() && run.epoch() > 1) {
      occasion = run.key() + "-" + run.epoch();
    }
  }

  public static Need of(Proposal proposal, String occasion) {
    return new Need(
        Offerings.type(proposal.protocol()), proposal.curve(), TwoPhase.runOf(proposal), occasion);
  }

  public static Need read(Reader in, Run run) throws PeerFault {
    String protocol = in.text(LONGEST);
    Curve curve = Offerings.curve(in.text(LONGEST));
    return new Need(Offerings.type(protocol, curve), curve, run, in.text(LONGEST));
  }

  public Writer write() {
    return new Writer().text(protocol.name()).text(curve.id()).text(occasion);
  }

  public Material material() {
    return protocol
        .material()
        .orElseThrow(() ->
            Problem.badRequest(
                protocol.name() + " has no material",
                "run the same version of Splitpen at both parties"));
  }
}
