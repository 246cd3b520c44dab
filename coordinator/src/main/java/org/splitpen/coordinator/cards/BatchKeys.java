package org.splitpen.coordinator.cards;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.card.Wrapper;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.wire.Writer;
import org.splitpen.store.Store;
import org.splitpen.store.cards.CardBatches.CardBatch;
import org.splitpen.store.sealing.Sealer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The HSM key of each batch. Destroying it ends the batch in every backup of the database too. */
@Component
final class BatchKeys {
  private static final Logger log = LoggerFactory.getLogger(BatchKeys.class);

  private final Store store;
  private final Sealer sealer;

  BatchKeys(Store store) {
    this.store = store;
    this.sealer = new Sealer(store.hsm());
  }

  void create(CardBatch batch) {
    store.hsm().createSealingKey(label(batch));
  }

  /** The card's half, wrapped, and ours, which is wiped. */
  byte[] seal(CardBatch batch, int number, byte[] wrapped, byte[] half) {
    try (var secrets = new Secrets()) {
      byte[] both =
          new Writer(wrapped.length + half.length).bytes(wrapped).bytes(secrets.own(half)).finish();
      return sealer.sealAgain(label(batch), binding(batch, number), secrets.own(both));
    }
  }

  <T> T unseal(CardBatch batch, int number, byte[] sealed, BiFunction<byte[], byte[], T> use) {
    return sealer.unseal(
        label(batch),
        binding(batch, number),
        sealed,
        both -> {
          try (var secrets = new Secrets()) {
            return use.apply(
                Arrays.copyOf(both, Wrapper.WRAPPED_BYTES),
                secrets.own(Arrays.copyOfRange(both, Wrapper.WRAPPED_BYTES, both.length)));
          }
        });
  }

  void destroy(CardBatch batch) {
    store.hsm().destroy(label(batch));
  }

  /** Destroys those that a provisioning, a refresh, a loss or a deletion has ended. */
  @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    try {
      for (String label : store.hsm().sealingKeys(store.labels().cards())) {
        String key = label.substring(store.labels().cards().length(), label.lastIndexOf('/'));
        // A provisioning has its key before its rows, and holds this lock in between.
        if (isStale(key, label)) {
          store.exclusively(key, () -> destroyIfStale(key, label));
        }
      }
    } catch (Problem e) {
      log.debug("cannot look for cards' old keys to destroy: {}", e.detail());
    }
  }

  private void destroyIfStale(String key, String label) {
    if (isStale(key, label)) {
      store.hsm().destroy(label);
    }
  }

  private boolean isStale(String key, String label) {
    return store.read(tables ->
        tables
            .cardBatches()
            .find(key)
            .filter(it ->
                label(it).equals(label) && it.run().equals(KeyAccess.existing(tables, key).run()))
            .isEmpty());
  }

  private String label(CardBatch batch) {
    return store.labels().cards() + batch.run().key() + "/" + batch.id();
  }

  private static Map<String, ?> binding(CardBatch batch, int number) {
    return Map.of("key", batch.run().key(), "batch", batch.id(), "number", number);
  }
}
