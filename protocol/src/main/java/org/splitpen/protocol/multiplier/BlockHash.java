package org.splitpen.protocol.multiplier;

import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Objects;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Wipeable;

/**
 * SHA-256 or SHA-512 of several messages that each fit in one block, and are edited in place
 * between runs. Pads take nine such hashes for each row, so the work around each one matters.
 */
abstract class BlockHash implements Wipeable {
  final int blockBytes;

  /** Each message, followed by SHA-2's padding. */
  final byte[] blocks;

  BlockHash(Curve curve, int messageBytes, int count) {
    blockBytes = 2 * curve.hashBytes();
    blocks = new byte[count * blockBytes];
    Objects.checkIndex(messageBytes, blockBytes - blockBytes / 8);
    for (int at = 0; at < blocks.length; at += blockBytes) {
      blocks[at + messageBytes] = (byte) 0x80;
      ByteBuffer.wrap(blocks).putInt(at + blockBytes - Integer.BYTES, 8 * messageBytes);
    }
  }

  static BlockHash fastest(Curve curve, int messageBytes, int count) {
    return Sha256Compression.suits(curve)
        ? new Sha256Compression(curve, messageBytes, count)
        : plain(curve, messageBytes, count);
  }

  static BlockHash plain(Curve curve, int messageBytes, int count) {
    MessageDigest digest = Transcript.newDigest(curve);
    return new BlockHash(curve, messageBytes, count) {
      @Override
      void hashAll(byte[] target) {
        try {
          for (int i = 0; i < count; i++) {
            digest.update(blocks, i * blockBytes, messageBytes);
            digest.digest(target, i * curve.hashBytes(), curve.hashBytes());
          }
        } catch (DigestException e) {
          throw new IllegalStateException("no room for a hash", e);
        }
      }

      // The JDK keeps its last block until then, and two such blocks can give Delta.
      @Override
      public void close() {
        super.close();
        digest.reset();
      }
    };
  }

  /** Writes every message's hash, one after another. */
  abstract void hashAll(byte[] target);

  @Override
  public void close() {
    Arrays.fill(blocks, (byte) 0);
  }
}
