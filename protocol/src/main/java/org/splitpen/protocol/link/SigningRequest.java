package org.splitpen.protocol.link;

import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.secret.Wipeable;

/** A request whose presignature has left the pool for good. Closing it unsigned refuses it. */
public interface SigningRequest extends Wipeable {
  /** The batch's id, in hexadecimal. */
  String bid();

  int index();

  byte[] digest();

  /** Who asked, on the coordinator's word. It may hold any characters. */
  String client();

  /** Consents, once. Record a {@link PartialSignature} durably before its reply leaves. */
  SigningAnswer sign() throws ProtocolFailure;
}
