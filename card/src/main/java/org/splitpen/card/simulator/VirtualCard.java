package org.splitpen.card.simulator;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;

/** Puts a simulated card in vsmartcard's virtual reader. */
public final class VirtualCard {
  private static final int ANSWER_TO_RESET = 4;
  private static final Duration PAUSE = Duration.ofMillis(100);

  private VirtualCard() {}

  /** Takes the reader's port on loopback, and serves until it is ended. */
  public static void main(String[] arguments) throws InterruptedException {
    var card = new SimulatedCard();
    while (true) {
      try (var reader =
          new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]))) {
        serve(card, reader);
      } catch (IOException _) {
        card.cutPower();
        Thread.sleep(PAUSE);
      }
    }
  }

  /** Each message follows two bytes of length. One of a single byte is about the power. */
  private static void serve(SimulatedCard card, Socket reader) throws IOException {
    reader.setTcpNoDelay(true);
    var in = new DataInputStream(reader.getInputStream());
    var out = new DataOutputStream(reader.getOutputStream());
    while (true) {
      byte[] message = in.readNBytes(in.readUnsignedShort());
      if (message.length == 1 && message[0] != ANSWER_TO_RESET) {
        card.cutPower();
      } else {
        byte[] answer = message.length == 1 ? card.answerToReset() : card.transmit(message);
        out.writeShort(answer.length);
        out.write(answer);
      }
    }
  }
}
