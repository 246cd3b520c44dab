package org.splitpen.coordinator.signing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ChargesTest {
  private final Charges charges = new Charges();

  private Charges.Queued<String> submit(long mark) {
    return charges.submit(mark, CompletableFuture::new);
  }

  @Test
  void aWriteIsAloneOnlyIfItsReadSawEveryWriteBeforeIt() {
    long early = charges.mark();
    var first = submit(charges.mark());
    var behind = submit(charges.mark());
    first.written().complete("stored");
    behind.written().completeExceptionally(new IllegalStateException("refused"));
    var overtaken = submit(early);
    overtaken.written().complete("stored");

    assertThat(first.alone()).isTrue();
    assertThat(behind.alone()).isFalse();
    assertThat(overtaken.alone()).isFalse();
    assertThat(submit(charges.mark()).alone()).isTrue();
  }
}
