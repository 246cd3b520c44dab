package org.splitpen.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.setup.Setup;

/** A party's folder on a real SoftHSM. */
public final class TestFolder {
  private TestFolder() {}

  public static Setup.Options options(Path dir, String hsmUri, Path pinFile) {
    return new Setup.Options(
        PartyRole.COORDINATOR, dir, null, null, null, null, null, hsmUri, pinFile, null, null);
  }

  public static PartyFolder init(Path dir) {
    Setup.init(options(dir, null, null));
    return PartyFolder.at(dir);
  }

  /** Copies a fixture into {@code dir}. */
  public static Path frozen(String name, Path dir) throws IOException {
    try (var in = TestFolder.class.getResourceAsStream("/format-1/" + name)) {
      return Files.write(dir.resolve(name), in.readAllBytes());
    }
  }

  public static Store open(PartyFolder folder) {
    return Store.open(folder, folder.config());
  }

  public static Problem assertFails(
      ProblemType type, org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
    Problem problem = catchThrowableOfType(Problem.class, call);
    assertThat(problem).as("a problem of type %s", type).isNotNull();
    assertThat(problem.type()).as(problem.detail()).isEqualTo(type);
    return problem;
  }
}
