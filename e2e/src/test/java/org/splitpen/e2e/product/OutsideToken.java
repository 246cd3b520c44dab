package org.splitpen.e2e.product;

/** A SoftHSM token that is no party's own, and stands for a device. */
final class OutsideToken {
  private OutsideToken() {}

  /** Returns a shell that finds it. Its PIN is in hsm.pin, and its settings in softhsm2.conf. */
  static Shell create(Shell shell, String label) {
    Shell machine = shell.with("SOFTHSM2_CONF", shell.file("softhsm2.conf"));
    machine.ok(
        """
        umask 077
        mkdir tokens
        echo "directories.tokendir = $PWD/tokens" > softhsm2.conf
        softhsm2-util --init-token --free --label "$1" --pin right-pin --so-pin officer
        echo right-pin > hsm.pin
        """,
        label);
    return machine;
  }
}
