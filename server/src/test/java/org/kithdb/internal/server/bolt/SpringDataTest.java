package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.Driver;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.neo4j.config.AbstractNeo4jConfig;
import org.springframework.data.neo4j.core.schema.DynamicLabels;
import org.springframework.data.neo4j.core.schema.GeneratedValue;
import org.springframework.data.neo4j.core.schema.Id;
import org.springframework.data.neo4j.core.schema.Node;
import org.springframework.data.neo4j.core.schema.Relationship;
import org.springframework.data.neo4j.core.schema.RelationshipId;
import org.springframework.data.neo4j.core.schema.RelationshipProperties;
import org.springframework.data.neo4j.core.schema.TargetNode;
import org.springframework.data.neo4j.repository.Neo4jRepository;
import org.springframework.data.neo4j.repository.config.EnableNeo4jRepositories;
import org.springframework.data.neo4j.types.GeographicPoint2d;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring Data Neo4j's repositories, unchanged. */
@Timeout(120)
class SpringDataTest {
  @Node("Person")
  static class Person {
    @Id @GeneratedValue String id;
    String name;
    LocalDate born;
    GeographicPoint2d home;
    @DynamicLabels List<String> labels = new ArrayList<>();

    @Relationship("KNOWS")
    List<Person> knows = new ArrayList<>();
  }

  @RelationshipProperties
  static class Part {
    @RelationshipId String id;
    List<String> roles;
    @TargetNode Person person;
  }

  @Node("Movie")
  static class Movie {
    @Id String title;
    @Version Long version;
    Integer released;

    @Relationship(type = "ACTED_IN", direction = Relationship.Direction.INCOMING)
    List<Part> cast = new ArrayList<>();
  }

  interface Movies extends Neo4jRepository<Movie, String> {
    List<Movie> findByReleasedBetweenOrderByReleasedDesc(int from, int to);

    List<Movie> findByCastPersonName(String name);
  }

  interface People extends Neo4jRepository<Person, String> {
    long countByBornBefore(LocalDate day);
  }

  @Configuration
  @EnableNeo4jRepositories(considerNestedRepositories = true)
  static class Config extends AbstractNeo4jConfig {
    private final Served served;

    Config(Served served) {
      this.served = served;
    }

    @Bean
    @Override
    public Driver driver() {
      return Drivers.connect(served);
    }
  }

  private final AnnotationConfigApplicationContext spring =
      new AnnotationConfigApplicationContext();
  private final Person ann = new Person();
  private Movies movies;
  private People people;

  @BeforeEach
  void saveAGraph() {
    spring.registerBean(Served.class, () -> new Served(new ServerOptions()));
    spring.register(Config.class);
    spring.refresh();
    movies = spring.getBean(Movies.class);
    people = spring.getBean(People.class);

    var bob = new Person();
    bob.knows.add(ann);
    ann.knows.add(bob);
    ann.name = "Ann";
    ann.born = LocalDate.of(1970, 1, 2);
    ann.home = new GeographicPoint2d(48.8, 2.3);
    ann.labels.add("Star");
    var part = new Part();
    part.roles = List.of("Driver");
    part.person = ann;
    Movie rails = movie("Rails", 1999);
    rails.cast.add(part);
    movies.save(rails);
    movies.saveAll(List.of(movie("Trails", 2003), movie("Bread", 2010)));
  }

  @AfterEach
  void close() {
    spring.close();
  }

  @Test
  void savedGraphReadsBack() {
    Person found = people.findById(ann.id).orElseThrow();
    assertThat(found.labels).containsExactly("Star");
    assertThat(found.home).isEqualTo(ann.home);
    assertThat(found.knows.getFirst().knows.getFirst().name).isEqualTo("Ann");
    assertThat(movies.findById("Rails").orElseThrow().cast.getFirst().roles)
        .containsExactly("Driver");
    assertThat(people.countByBornBefore(LocalDate.of(1980, 1, 1))).isOne();
    assertThat(movies.findByCastPersonName("Ann"))
        .extracting(it -> it.title)
        .containsExactly("Rails");
    assertThat(movies.findByReleasedBetweenOrderByReleasedDesc(1990, 2005))
        .extracting(it -> it.title)
        .containsExactly("Trails", "Rails");
    assertThat(movies.findAll(PageRequest.of(1, 2, Sort.by("title"))))
        .extracting(it -> it.title)
        .containsExactly("Trails");
  }

  @Test
  void changesAreVersionedAndTransactional() {
    ann.labels = new ArrayList<>(List.of("Retired"));
    people.save(ann);
    assertThat(people.findById(ann.id).orElseThrow().labels).containsExactly("Retired");

    Movie stale = movies.findById("Bread").orElseThrow();
    movies.save(movies.findById("Bread").orElseThrow());
    assertThatThrownBy(() -> movies.save(stale))
        .isInstanceOf(OptimisticLockingFailureException.class);

    new TransactionTemplate(spring.getBean(PlatformTransactionManager.class))
        .executeWithoutResult(
            status -> {
              movies.deleteAll();
              status.setRollbackOnly();
            });
    people.deleteById(ann.id);
    assertThat(List.of(movies.count(), people.count())).containsExactly(3L, 1L);
  }

  private static Movie movie(String title, int released) {
    var movie = new Movie();
    movie.title = title;
    movie.released = released;
    return movie;
  }
}
