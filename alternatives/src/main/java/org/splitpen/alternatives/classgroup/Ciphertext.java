package org.splitpen.alternatives.classgroup;

import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** Enc(m; rho) = (g^rho, pk^rho f^m). */
public record Ciphertext(Form c1, Form c2) {
  static final int BYTES = 2 * ClassGroup.FORM_BYTES;

  static Ciphertext read(Reader in, ClassGroup group, String name) throws PeerFault {
    return new Ciphertext(group.read(in, name), group.read(in, name));
  }

  void write(Writer out) {
    ClassGroup.write(out, c1, c2);
  }
}
