package org.splitpen.party.peers;

import org.splitpen.api.client.Call;
import org.splitpen.api.keys.KeyHealth;
import org.splitpen.store.keys.Key;

/** The holder that this party would sign with now. */
public interface OtherHolder {
  /** Its fingerprint. */
  String of(Key key);

  /** Fails if it would not sign with the key, as far as this party can find out. */
  KeyHealth requireReady(Key key, Call call);
}
