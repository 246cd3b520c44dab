package org.splitpen.store.sealing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.store.TestFolder.assertFails;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;
import org.splitpen.store.TestFolder;
import org.splitpen.store.folder.PartyFolder;

class SealedSharesTest {
  private static final byte[] SHARE = "a share of thirty-two bytes here".getBytes(UTF_8);
  private static final Labels LABELS = new Labels("splitpen/00000000");
  private static final Run RUN = new Run("key", 1, 1);

  private PartyFolder folder;
  private Store store;
  private SealedShares shares;
  private byte[] sealed;

  @BeforeEach
  void seal(@TempDir Path dir) {
    folder = TestFolder.init(dir);
    open();
    sealed = shares.seal(RUN, SHARE);
  }

  private void open() {
    store = TestFolder.open(folder);
    shares = new SealedShares(store.hsm(), LABELS, "holder", false);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aShareOpensAfterARestartAndIsWipedAfterUse() {
    store.close();
    open();
    assertThat(shares.unseal(RUN, sealed, byte[]::clone)).isEqualTo(SHARE);
    assertThat(shares.<byte[]>unseal(RUN, sealed, lent -> lent)).containsOnly(0);
    assertThat(new String(sealed, UTF_8)).doesNotContain("share");
  }

  @Test
  void everyByteOfASealedShareIsChecked() {
    for (int i = 0; i < sealed.length; i++) {
      byte[] altered = sealed.clone();
      altered[i] ^= 1;
      assertFails(ProblemType.HSM_UNAVAILABLE, () -> shares.unseal(RUN, altered, byte[]::clone));
    }
  }

  @Test
  void itOpensForNoOtherHolderKeyOrEpoch() {
    var another = new SealedShares(store.hsm(), LABELS, "another holder", false);
    assertFails(ProblemType.HSM_UNAVAILABLE, () -> another.unseal(RUN, sealed, byte[]::clone));
    for (Run other : List.of(new Run("other", 1, 1), new Run("key", 2, 1))) {
      shares.seal(other, SHARE);
      assertFails(ProblemType.HSM_UNAVAILABLE, () -> shares.unseal(other, sealed, byte[]::clone));
    }
  }

  @Test
  void aRunMustBeAboveEveryOneThatTheHsmHas() {
    shares.seal(new Run("key", 10, 2), SHARE);
    assertThat(
            assertFails(ProblemType.OUT_OF_STEP, () -> shares.seal(new Run("key", 9, 3), SHARE))
                .detail())
        .contains("epoch 10, attempt 2");
    assertFails(ProblemType.OUT_OF_STEP, () -> shares.seal(new Run("key", 10, 2), SHARE));
  }

  @Test
  void aCommitDestroysOnlyThatKeysLowerSealingKeys() {
    Stream.of(new Run("key", 2, 1), new Run("key", 3, 1), new Run("key2", 1, 1))
        .forEach(run -> shares.seal(run, SHARE));
    shares.destroyBelow(List.of(new Run("key", 2, 1)));
    store.close();
    open();
    assertThat(store.hsm().sealingKeys(LABELS.any()))
        .map(it -> it.substring(LABELS.any().length()))
        .containsExactly("key/2.1", "key/3.1", "key2/1.1");
  }
}
