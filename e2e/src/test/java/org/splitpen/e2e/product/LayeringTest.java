package org.splitpen.e2e.product;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which module may know of which. */
class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.splitpen");

  @Test
  void dependenciesPointOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module :
        List.of(
            "protocol",
            "alternatives",
            "recovery",
            "api",
            "store",
            "ceremony",
            "party",
            "coordinator",
            "cosigner",
            "cli",
            "card")) {
      layers = layers.layer(module).definedBy("org.splitpen." + module + "..");
    }
    layers
        .whereLayer("protocol")
        .mayNotAccessAnyLayer()
        .whereLayer("card")
        .mayNotAccessAnyLayer()
        .whereLayer("alternatives")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("recovery")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("api")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("store")
        .mayOnlyAccessLayers("protocol", "api")
        .whereLayer("ceremony")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store")
        .whereLayer("party")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony")
        .whereLayer("coordinator")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony", "party")
        .whereLayer("cosigner")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony", "party")
        .whereLayer("cli")
        .mayOnlyAccessLayers("protocol", "recovery", "api", "store", "ceremony")
        .ensureAllClassesAreContainedInArchitecture()
        .check(PRODUCT);
  }

  /** A card has no collector. The converter, which also refuses an int, is not always at hand. */
  @Test
  void theAppletKnowsOnlyTheJavaCardApiAndAllocatesOnlyAsItIsInstalled() {
    String applet = "org.splitpen.card.applet";
    classes()
        .that()
        .resideInAPackage(applet)
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(applet, "javacard.*", "javacardx.crypto")
                .or(
                    JavaClass.Predicates.belongToAnyOf(
                        Object.class, RuntimeException.class, Throwable.class, byte[].class)))
        .check(PRODUCT);

    List<JavaAccess<?>> allocations =
        PRODUCT.getPackage(applet).getClasses().stream()
            .flatMap(it -> it.getAccessesFromSelf().stream())
            .filter(it ->
                it.getName()
                    .matches(
                        "<init>|getInstance|buildKey|makeTransient.*|transientKey|privateKey|publicKey"))
            .toList();
    assertThat(allocations)
        .isNotEmpty()
        .allMatch(it ->
            it.getOrigin().getName().matches("<init>|install|transientKey|privateKey|publicKey"));
  }

  @Test
  void onlyTheServersKnowSpring() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.splitpen.party..", "org.splitpen.coordinator..", "org.splitpen.cosigner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "jakarta..")
        .check(PRODUCT);
  }

  @Test
  void theProtocolDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.splitpen.protocol..", "org.splitpen.alternatives..", "org.splitpen.recovery..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.net..",
            "javax.net..",
            "java.sql..",
            "java.nio.file..",
            "java.nio.channels..",
            "org.slf4j..")
        .check(PRODUCT);
  }
}
