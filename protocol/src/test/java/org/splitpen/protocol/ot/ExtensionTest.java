package org.splitpen.protocol.ot;

import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.Links;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

class ExtensionTest {
  private static final int ROWS = 384;

  private final Random random = new Random(1);

  private static Extension extension(Curve curve, int bid) {
    return new Extension(new Parameters(curve), Links.digest(bid), ROWS, Links.digest(0));
  }

  @ParameterizedTest
  @EnumSource(names = {"P256", "P521"})
  void theCosignerHoldsTheRowThatItsBitChose(Curve curve) throws Exception {
    var seeds = Seeds.dealt(curve);
    var m1 = new Writer(Extension.messageBytes(new Parameters(curve), ROWS));
    CosignerRows theirs = seeds.cosigner().extend(extension(curve, 1), Seeded.random(1), m1);
    CoordinatorRows ours =
        seeds.coordinator().extend(extension(curve, 1), new Reader(m1.finish(), 2)).check();

    long[][] rows = new long[3][new Parameters(curve).rowWords()];
    for (int j = 0; j < ROWS; j++) {
      ours.rows(j, rows[0], rows[1]);
      theirs.rows(j, rows[2]);
      int w = (int) -theirs.choiceMask(j);
      assertThat(rows[2]).isEqualTo(rows[w]).isNotEqualTo(rows[1 - w]);
    }
    assertThat(ours.messageHash()).isEqualTo(theirs.messageHash());
  }

  @Test
  void eachBatchStretchesTheSeedsAfresh() {
    long[][] firstRows = new long[2][2];
    for (int bid = 0; bid < 2; bid++) {
      Seeds.dealt(Curve.P256)
          .cosigner()
          .extend(extension(Curve.P256, bid), Seeded.random(1), new Writer(1 << 16))
          .rows(0, firstRows[bid]);
    }
    assertThat(firstRows[0]).isNotEqualTo(firstRows[1]);
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  void transposingAgreesWithMovingOneBitAtATime(int width) {
    var matrix = new BitMatrix(width, ROWS);
    List<BitSet> columns = fill(matrix, ROWS).stream().map(BitSet::valueOf).toList();

    matrix.transpose();

    long[] row = new long[width / 64];
    for (int j = 0; j < ROWS; j++) {
      var expected = new BitSet();
      for (int c = 0; c < width; c++) {
        expected.set(c, columns.get(c).get(j));
      }
      matrix.rows(j, row);
      assertThat(BitSet.valueOf(row)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"P256, 128", "P256, 1152", "P256, 4096", "P521, 640"})
  void bothColumnHashesAgreeWithPolynomialArithmetic(Curve curve, int rows) {
    var matrix = new BitMatrix(new Parameters(curve).lambda(), rows + ColumnHash.HIDING_ROWS);
    List<byte[]> columns = fill(matrix, rows + ColumnHash.HIDING_ROWS);
    byte[] t1 = Seeded.bytes(random, curve.hashBytes());
    var hash = new ColumnHash(curve, t1, rows);

    var oneByOne = new Writer();
    columns.forEach(column -> oneByOne.bytes(hash.ofColumn(column)));
    assertThat(hash.ofColumns(matrix)).isEqualTo(oneByOne.finish());

    for (int z = 0; z < 2; z++) {
      BigInteger sum = element(columns.getLast(), rows / 128 + z);
      for (int b = 0; b < rows / 128; b++) {
        byte[] chi = Transcript.labelled(curve, "chi").add(t1).add(z).add(b).toBytes();
        sum = sum.xor(times(element(chi, 0), element(columns.getLast(), b)));
      }
      assertThat(element(hash.ofColumn(columns.getLast()), z)).isEqualTo(sum);
    }
  }

  private List<byte[]> fill(BitMatrix matrix, int rows) {
    var columns = new ArrayList<byte[]>();
    for (int c = 0; c < matrix.columns(); c++) {
      columns.add(Seeded.bytes(random, rows / 8));
      matrix.setColumn(c, columns.getLast());
    }
    return columns;
  }

  private static BigInteger element(byte[] bytes, int block) {
    byte[] littleEndian = Arrays.copyOfRange(bytes, 16 * block, 16 * block + 16);
    return new BigInteger(1, org.bouncycastle.util.Arrays.reverse(littleEndian));
  }

  /** The product in GF(2^128). */
  private static BigInteger times(BigInteger a, BigInteger b) {
    BigInteger product = ZERO;
    for (int bit = 127; bit >= 0; bit--) {
      product = product.shiftLeft(1).xor(a.testBit(bit) ? b : ZERO);
      if (product.testBit(128)) {
        product = product.xor(BigInteger.valueOf(0x87).setBit(128));
      }
    }
    return product;
  }
}
