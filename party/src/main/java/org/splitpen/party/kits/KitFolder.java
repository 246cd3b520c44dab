package org.splitpen.party.kits;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.splitpen.api.Problem;
import org.splitpen.api.client.Call;
import org.splitpen.api.kits.KitContents;
import org.splitpen.ceremony.kit.KitWriter;
import org.splitpen.store.Store;
import org.splitpen.store.folder.PartyFolder;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps the kit in {@code kit-dir} up to date. */
@Component
public final class KitFolder {
  private static final Logger log = LoggerFactory.getLogger(KitFolder.class);

  /** How soon a folder that was emptied, or a disk that came back, is noticed. */
  private static final Duration RECHECK = Duration.ofMinutes(10);

  private final Store store;
  private final KitSource source;
  private final Optional<Path> folder;
  private List<?> written = List.of();
  private Map<String, String> writtenChains = Map.of();
  private Call recheck = Call.within(Duration.ZERO);
  private volatile @Nullable Problem trouble;

  KitFolder(Store store, PartyFolder party, KitSource source) {
    this.store = store;
    this.source = source;
    this.folder = Optional.ofNullable(store.config().kitDir()).map(party.root()::resolve);
  }

  /** Why the kit there is not up to date, if it is not. */
  public Optional<Problem> trouble() {
    return Optional.ofNullable(trouble);
  }

  @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
  synchronized void update() {
    try {
      folder.ifPresent(kit -> store.exclusively("kit", () -> update(kit)));
      trouble = null;
    } catch (Problem e) {
      if (trouble == null) {
        log.warn("cannot keep the kit in kit-dir up to date: {}", e.detail());
      }
      trouble = e;
    }
  }

  private void update(Path kit) {
    List<?> wanted =
        store.read(tables ->
            List.of(
                tables.committees().all(),
                tables.keys().all().stream()
                    .map(it -> List.of(it.run(), it.isBackedUp()))
                    .toList()));
    Map<String, String> chains = store.read(tables -> tables.chains().hashes());
    if (wanted.equals(written) && chains.equals(writtenChains) && !recheck.isOver()) {
      return;
    }
    KitContents contents = source.contents();
    new KitWriter(kit, contents)
        .update(
            entry -> source.keyFile(entry.id()).encode(),
            id -> !Objects.equals(chains.get(id), writtenChains.get(id)));
    store.change(tables -> KitSource.markExported(tables, contents.list().keys()));
    written = wanted;
    writtenChains = chains;
    recheck = Call.within(RECHECK);
  }
}
