package org.splitpen.protocol.generation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitpen.protocol.Edits.overwrite;
import static org.splitpen.protocol.Failures.assertOutOfStep;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.OpenSsl;
import org.splitpen.protocol.OutOfStep.Reason;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.link.LinkContext;
import org.splitpen.protocol.memory.LocalLink;

/** Section 2.6, among honest parties. */
class ImportTest {
  @ParameterizedTest
  @CsvSource({"P256, 2", "P384, 3", "P521, 8", "SECP256K1, 2"})
  void theSharesSignUnderTheOriginalPublicKey(Curve curve, int last, @TempDir Path folder)
      throws Exception {
    var run = new ImportRounds(curve, last);
    Importer importer = run.deal();
    List<NewShare> shares = run.finish(importer.message());
    SharedKey key = importer.confirm(run.commit(shares).encode());

    assertThat(Relay.unpack(Relay.pack(run.relayed(importer.message())))).hasSize(last + 1);
    assertThat(shares).noneMatch(it -> it.share().isLogOf(run.x.timesBase()));
    try (var link =
        new LocalLink(
            Links.XUE_OT,
            new LinkContext(key, last, shares.getFirst().share()::secretCopy, run.random),
            new LinkContext(key, last, shares.getLast().share()::secretCopy, run.random))) {
      var signature = link.sign(link.presign(8).getFirst(), Links.digest(1));
      assertThat(OpenSsl.verifies(folder, run.x.timesBase(), Links.digest(1), signature)).isTrue();
    }
  }

  @Test
  void aGeneratorThatRepeatsGivesTwoKeysTwoSlopes() throws Exception {
    var run = new ImportRounds();
    Offers offers = Offers.verified(run.proposal, Importer.INDEX, run.offers);
    var slopes = new ArrayList<Object>();
    for (var key : List.of(run.x, run.x.secretCopy().negate())) {
      var importer =
          Importer.deal(run.order, run.proposal.encode(), run.offers, key, Seeded.random(0));
      SharedKey shared = Split.verified(offers, importer.message()).outcome().key();
      slopes.add(Point.sum(List.of(shared.publicShare(1), shared.publicKey().negated())));
    }

    assertThat(slopes).doesNotHaveDuplicates();
  }

  @Test
  void aRefreshKeepsTheMarkAndNoneCanDropIt() throws Exception {
    var run = new ImportRounds();
    List<NewShare> shares = run.finish(run.deal().message());
    SharedKey key = shares.getFirst().key();
    Proposal next = Proposal.toRefresh(key, 1, List.of());
    var states = new ArrayList<Generation>();
    for (int j = 1; j <= shares.size(); j++) {
      var share = shares.get(j - 1).share();
      states.add(
          Generation.refresh(next, key, j, share::secretCopy, run.holders.identity(j), run.random));
    }

    Commit commit = run.commit(ImportRounds.finish(states, ImportRounds.messagesOf(states)));

    assertThat(Commit.decode(commit.encode()).proposal().imported()).isTrue();
    assertThat(commit.publicKey()).isEqualTo(run.x.timesBase());
    assertOutOfStep(
        Reason.OTHER_KEY,
        () ->
            Generation.refresh(
                ImportRounds.marked(next, false),
                key,
                2,
                shares.get(1).share()::secretCopy,
                run.holders.identity(2),
                run.random));
  }

  @Test
  void theMarkIsOneBitOfAStoredProposal() throws Exception {
    byte[] stored = overwrite(Fixtures.read("proposal"), 0, new byte[] {0x41});

    assertThat(Proposal.decode(stored))
        .isEqualTo(ImportRounds.marked(Proposal.decode(Fixtures.read("proposal")), true));
    assertThat(Proposal.decode(stored).encode()).isEqualTo(stored);
  }

  @Test
  void aHolderTakesOneSplit() throws Exception {
    var run = new ImportRounds();
    run.receive(2, run.deal().message()).close();

    assertOutOfStep(Reason.OUT_OF_ORDER, () -> run.receive(2, run.deal().message()));
  }
}
