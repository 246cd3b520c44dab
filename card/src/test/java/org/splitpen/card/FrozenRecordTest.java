package org.splitpen.card;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.splitpen.protocol.card.CardLedger;
import org.splitpen.protocol.card.CardStatus;
import org.splitpen.protocol.wire.Reader;

/** A card in the field keeps its record, so a later cosigner must still be able to check it. */
class FrozenRecordTest {
  @Test
  void aStatusOfFormat1FollowsFromItsLog() throws Exception {
    try (var file = getClass().getResourceAsStream("/format-1/card.base64")) {
      var in = new Reader(Base64.getMimeDecoder().decode(file.readAllBytes()), 1);
      CardLedger ledger = CardStatus.decode(in.sized(256)).orElseThrow().ledger();

      assertThat(ledger.signatures()).isEqualTo(2);
      assertThat(ledger.follows(0, new byte[32], CardLedger.Entry.readAll(in))).isTrue();
    }
  }
}
