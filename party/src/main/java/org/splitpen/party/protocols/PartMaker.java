package org.splitpen.party.protocols;

import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Material;

/** Makes one slow part of a protocol's material. */
@FunctionalInterface
public interface PartMaker {
  byte[] make(Material material, Curve curve, int index);
}
