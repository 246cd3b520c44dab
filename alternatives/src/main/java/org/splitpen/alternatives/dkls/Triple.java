package org.splitpen.alternatives.dkls;

import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.protocol.curve.AnyScalar;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.multiplier.Product;
import org.splitpen.protocol.secret.Secrets;
import org.splitpen.protocol.secret.Wipeable;

/** One party's outputs of the three random multiplications that a signature uses. */
final class Triple implements Wipeable {
  static final int SIZE = 3;

  private final Secrets secrets = new Secrets();
  private final List<Product> products;

  /** Copies those of presignature {@code index}. */
  Triple(List<Product> batch, int index) {
    products =
        batch.subList(SIZE * index, SIZE * (index + 1)).stream()
            .map(it -> secrets.own(new Product(it.factor().secretCopy(), it.share().secretCopy())))
            .toList();
  }

  private Triple(Triple original) {
    this(original.products, 0);
  }

  Triple copy() {
    return new Triple(this);
  }

  /** Each chosen input less its random factor, which hides it: e or f. */
  List<Scalar> differences(List<SecretScalar> inputs) {
    return IntStream.range(0, SIZE)
        .mapToObj(z -> inputs.get(z).secretCopy().subtract(factor(z)).reveal())
        .toList();
  }

  /** al or be. */
  SecretScalar factor(int z) {
    return products.get(z).factor();
  }

  /** This party's share of the chosen inputs' product: its random share, plus left times right. */
  SecretScalar share(int z, AnyScalar left, AnyScalar right) {
    return secrets.own(products.get(z).share().secretCopy().addProduct(left, right));
  }

  @Override
  public void close() {
    secrets.close();
  }
}
