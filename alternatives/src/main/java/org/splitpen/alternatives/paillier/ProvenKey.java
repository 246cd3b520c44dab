package org.splitpen.alternatives.paillier;

import org.splitpen.alternatives.integers.Coins;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.proof.Context;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/** A Paillier key with mod and fac. Nothing may be computed under it until both hold. */
public final class ProvenKey {
  private final Setting setting;
  private final ModProof mod;
  private final FacProof fac;

  private ProvenKey(Setting setting, ModProof mod, FacProof fac) {
    this.setting = setting;
    this.mod = mod;
    this.fac = fac;
  }

  public static void write(
      Writer out, Context context, Setting setting, Factors factors, Coins coins) {
    setting.key().write(out);
    ModProof.of(context, factors, coins).write(out, setting.key().plain);
    FacProof.of(context, setting, factors, coins).write(out, setting);
  }

  public static ProvenKey read(Reader in, Sizes sizes, RingPedersen own) throws PeerFault {
    var setting = new Setting(sizes, PaillierKey.read(in, sizes), own);
    return new ProvenKey(
        setting, ModProof.read(in, setting.key().plain), FacProof.read(in, setting));
  }

  /** Only for reading the rest of the message. */
  public Setting unverified() {
    return setting;
  }

  public PaillierKey verify(Context context) throws PeerFault {
    fac.verify(context, setting);
    mod.verify(context, setting.key().plain);
    return setting.key();
  }
}
