package org.kithdb.internal.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMembers;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Lives here because this module is the first to see all the others. */
class ArchitectureTest {
  private static final JavaClasses KITH =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.kithdb");

  private static final DescribedPredicate<JavaClass> ENGINE =
      DescribedPredicate.describe(
          "come from storage or core",
          type ->
              type.getSource()
                  .map(source -> source.getUri().toString())
                  .filter(uri -> uri.matches(".*/((storage|core)/target|kith-(storage|core))/.*"))
                  .isPresent());

  private static final String SNB_WORD = ".*(Snb|snb|Ldbc|ldbc|[Pp]erson|[Ff]orum|KNOWS).*";

  @Test
  void engineKnowsNothingOfSnb() {
    noClasses()
        .that(ENGINE)
        .should()
        .haveNameMatching(SNB_WORD)
        .orShould()
        .dependOnClassesThat(resideInAnyPackage("..snb..", "org.ldbcouncil.."))
        .check(KITH);
    noMembers()
        .that()
        .areDeclaredInClassesThat(ENGINE)
        .should()
        .haveNameMatching(SNB_WORD)
        .check(KITH);
  }
}
