package org.splitpen.card.simulator;

import com.licel.jcardsim.base.Simulator;
import com.licel.jcardsim.base.SimulatorRuntime;
import com.licel.jcardsim.utils.AIDUtil;
import org.splitpen.card.applet.CardApplet;

/** A new card with the applet installed. */
public final class SimulatedCard {
  private static final String AID = "f053706c697470656e01";

  static {
    // Otherwise every simulated card draws the same keys.
    System.setProperty("com.licel.jcardsim.randomdata.secure", "1");
  }

  private final Simulator simulator = new Simulator(new SimulatorRuntime());

  public SimulatedCard() {
    simulator.installApplet(AIDUtil.create(AID), CardApplet.class);
  }

  /** The answer, and then its status word. */
  public synchronized byte[] transmit(byte[] command) {
    try {
      return simulator.transmitCommand(command);
    } catch (IllegalArgumentException | ArrayIndexOutOfBoundsException noCommand) {
      // A card's own system answers what is no command at all, before any applet sees it.
      return new byte[] {0x67, 0};
    }
  }

  public synchronized void cutPower() {
    simulator.reset();
  }

  byte[] answerToReset() {
    return simulator.getATR();
  }
}
