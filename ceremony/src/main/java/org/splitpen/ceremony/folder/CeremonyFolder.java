package org.splitpen.ceremony.folder;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.kit.Kit;
import org.splitpen.ceremony.plan.Plan;

/**
 * A ceremony's folder, with its plan checked. Whatever else it gives out is checked against that.
 */
public final class CeremonyFolder {
  private static final String PLAN = "plan.json";

  private final MessageFiles files;
  private final Plan plan;
  private final String planHash;

  private CeremonyFolder(Path path, Plan plan, Disk disk) {
    this.files = new MessageFiles(path, disk, false);
    this.plan = plan;
    this.planHash = plan.hash();
  }

  public static CeremonyFolder open(Path path, Disk disk) {
    requireOrdinary(path);
    Path file = path.resolve(PLAN);
    if (!Files.exists(file)) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "%s is not a ceremony's folder: it has no %s".formatted(path, PLAN),
          "check the path, and that the USB stick or shared drive is connected");
    }
    return new CeremonyFolder(
        path, Plan.decode(SafeFiles.read(file, Plan.LARGEST_BYTES), file), disk);
  }

  /** Refuses a folder that holds, or held, another ceremony. */
  public static void requireUnused(Path path) {
    if (Stream.of(PLAN, "messages", "committee.json").map(path::resolve).anyMatch(Files::exists)) {
      throw new Problem(
          ProblemType.FOLDER_IN_USE,
          path + " already holds a ceremony",
          "name a new folder: each ceremony has its own");
    }
  }

  /** Writes the plan last, so that a folder with a plan is whole. */
  public static CeremonyFolder create(Path path, Plan plan, List<Committee> committees, Disk disk) {
    requireUnused(path);
    var folder = new CeremonyFolder(path, plan, disk);
    committees.forEach(it -> disk.write(folder.committeeFile(it.hash()), it.encode(), false));
    disk.write(path.resolve(PLAN), Plan.FORMAT.encode(plan), false);
    return folder;
  }

  public static Path kitIn(Path folder) {
    return folder.resolve("kit");
  }

  /** The kit in the folder, if it has the hash that the plan names. */
  public Kit kit(String hash) {
    Kit kit = Kit.open(kitIn(path()));
    if (!kit.hash().equals(hash)) {
      throw Stops.because(
          "the kit in this folder was changed: it is not the one that the plan names",
          "get the folder again from its organiser");
    }
    return kit;
  }

  public Path path() {
    return files.root();
  }

  public Plan plan() {
    return plan;
  }

  public String planHash() {
    return planHash;
  }

  public MessageFiles files() {
    return files;
  }

  /** Where a finished setup, repair or reshare leaves its committee. */
  public Path result() {
    return path().resolve("committee.json");
  }

  /** A committee that the plan names. */
  public Committee committee(String hash) {
    Committee committee = Committee.read(committeeFile(hash));
    if (!committee.hash().equals(hash)) {
      throw Stops.because(
          committeeFile(hash) + " is not the committee that the plan names",
          "get the folder again from its organiser");
    }
    return committee;
  }

  /** The message of this step from this seat, if it has come. */
  public Optional<Posted> read(Step step, Seat author) {
    String name = Message.name(step, author.id());
    return files.read(name).map(message -> verified(message, name, author));
  }

  public Piece.Address address(String message, String piece, Seat recipient) {
    return new Piece.Address(planHash, message, piece, recipient.id());
  }

  /** The ciphertext that {@code posted} signed for under this name. */
  public byte[] piece(Posted posted, String piece) {
    String message = posted.message().name();
    posted.require(posted.message().pieces().containsKey(piece) && MessageFiles.isPieceName(piece));
    Path file = files.pieceFile(message, piece);
    if (!Files.exists(file)) {
      throw Stops.missing(file, posted.author(), "their message lists it");
    }
    byte[] ciphertext = files.readPiece(message, piece);
    if (!Fingerprint.of(ciphertext).equals(posted.message().pieces().get(piece))) {
      throw Stops.altered(file, posted.author());
    }
    return ciphertext;
  }

  /** Checks a message's pieces against their hashes. An archive has only the hashes. */
  public void checkPieces(Posted posted) {
    if (files.keepsPieces()) {
      posted.message().pieces().keySet().forEach(piece -> piece(posted, piece));
    }
  }

  /** Refuses a message that says itself that it was made for another plan. */
  public void requireSamePlan(Message message, Path file) {
    if (!message.ceremony().equals(plan.id())) {
      throw Stops.because(
          file + " was replayed from another ceremony, or plan.json was replaced",
          "if only that file is out of place, delete it; otherwise get the folder again from its organiser");
    }
    if (!message.plan().equals(planHash)) {
      throw Stops.because(
          "plan.json is not the plan that %s was signed for: one of the two was changed"
              .formatted(file),
          "do not go on with this copy. Get the folder again from its organiser, or plan a new ceremony");
    }
  }

  /** A link would lead our writes out of the folder, and a pipe would hang a read. */
  private static void requireOrdinary(Path path) {
    for (String part :
        List.of(PLAN, "committee.json", "committees", "messages", "pieces", "kit", "archive")) {
      if (Files.exists(path.resolve(part), LinkOption.NOFOLLOW_LINKS)) {
        try (var odd =
            Files.find(
                path.resolve(part),
                3,
                (file, kind) ->
                    !kind.isRegularFile()
                        && !kind.isDirectory()
                        && !String.valueOf(file.getFileName()).startsWith("."))) {
          Optional<Path> first = odd.findFirst();
          if (first.isPresent()) {
            throw Stops.because(
                first.get() + " is a link or a special file, and no ceremony makes one",
                "delete it, or copy the true file in its place");
          }
        } catch (IOException e) {
          throw Problem.badFile("read", path, e);
        } catch (UncheckedIOException e) {
          throw Problem.badFile("read", path, requireNonNull(e.getCause()));
        }
      }
    }
  }

  private Posted verified(Message message, String name, Seat author) {
    Path file = files.file(name);
    requireSamePlan(message, file);
    if (!message.name().equals(name)) {
      throw Stops.because(
          "%s is a replay of another message, %s".formatted(file, message.name()),
          "delete that file, and have %s run `splitpen ceremony next`".formatted(author.name()));
    }
    Message.Seen seen = message.asSeen();
    if (!seen.isBy(author.identity(), planHash, name)) {
      String binding = Message.name(Step.BINDING, author.id());
      throw message.seen().containsKey(binding) && !Files.exists(files.file(binding))
          ? Stops.missing(files.file(binding), author, name + " rests on it")
          : Stops.altered(file, author);
    }
    return new Posted(author, message, seen);
  }

  private Path committeeFile(String hash) {
    return path().resolve("committees", hash + ".json");
  }
}
