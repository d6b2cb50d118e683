package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Signature;
import org.kithdb.internal.graph.CsvImports;

/** Describes the routes in OpenAPI 3.1, with a path for each procedure. */
final class OpenApi {
  private static final String JSON = "application/json";

  private OpenApi() {}

  static Map<String, Object> of(List<Signature> procedures) {
    Map<String, Object> paths = new TreeMap<>();
    Map<String, Object> health =
        operation("Succeeds while the database takes writes.", JSON, type("object"));
    health.put("security", List.of());
    paths.put("/health", Map.of("get", health));
    paths.put(
        "/metrics",
        Map.of("get", operation("Metrics for Prometheus.", "text/plain", type("string"))));
    paths.put("/openapi.json", get("This description."));
    paths.put("/v1/procedures", get("The procedures, with their parameters and columns."));
    paths.put("/v1/schema", get("The kinds of node and edge, with their properties and counts."));
    paths.put(CypherRoute.PATH, cypher());
    paths.put(SessionRoute.PATH, session());
    paths.put(
        ImportRoute.PATH,
        post(
            "Imports one CSV file, or previews that. For writers.",
            body(CsvImports.Upload.class),
            result(CsvImports.Report.class)));
    describeQueryApi(paths);
    describeCluster(paths);
    Object backup = body(Backups.Backup.class);
    paths.put("/v1/backups", post("Takes a backup. For admins.", backup, backup));
    paths.put(
        "/v1/plugins/reload",
        post("Reads the plugins again. For admins.", type("object"), type("object")));
    for (Signature procedure : procedures) {
      Object rows = array(object(procedure.columns(), true));
      paths.put(
          HttpApi.PROCEDURE_PREFIX + URLEncoder.encode(procedure.name(), UTF_8).replace("+", "%20"),
          post(
              procedure.description(),
              object(procedure.parameters(), false),
              object(Map.of("rows", rows), List.of("rows"))));
    }
    return new TreeMap<>(
        Map.of(
            "openapi", "3.1.0",
            "info", Map.of("title", "Kith", "version", "1"),
            "paths", paths,
            "security", List.of(Map.of("basic", List.of()), Map.of("bearer", List.of()), Map.of()),
            "components",
                Map.of(
                    "securitySchemes",
                        Map.of("basic", httpScheme("basic"), "bearer", httpScheme("bearer")),
                    "schemas", Map.of("Failure", failure()))));
  }

  private static Object httpScheme(String name) {
    return Map.of("type", "http", "scheme", name);
  }

  private static Object session() {
    Map<String, Object> start =
        operation(
            "Trades a password for a bearer token.", JSON, result(SessionRoute.Started.class));
    start.put("requestBody", requestBody(body(SessionRoute.Credentials.class)));
    start.put("security", List.of());
    return Map.of(
        "post", start,
        "get", operation("The caller's name and role.", JSON, result(SessionRoute.Identity.class)),
        "delete", operation("Ends the request's bearer token.", JSON, type("object")));
  }

  private static Object body(Class<? extends Record> type) {
    return object(RecordShape.of(type).fields(), false);
  }

  private static Object result(Class<? extends Record> type) {
    return object(RecordShape.of(type).fields(), true);
  }

  private static Object requestBody(Object schema) {
    return Map.of("required", true, "content", content(JSON, schema));
  }

  private static Object cypher() {
    Object names = array(type("string"));
    Object counts = Map.of("type", "object", "additionalProperties", type("integer"));
    return post(
        "Runs one Cypher statement. For writers, if it writes.",
        object(Map.of("query", type("string"), "parameters", type("object")), List.of("query")),
        object(
            Map.of(
                "columns",
                names,
                "rows",
                array(type("object")),
                "changes",
                counts,
                "warnings",
                names,
                "plan",
                array(type("object"))),
            List.of("columns", "rows", "changes", "warnings")));
  }

  private static void describeCluster(Map<String, Object> paths) {
    Object members = object(Map.of("members", array(type("object"))), List.of("members"));
    Object addition = body(ClusterRoutes.Addition.class);
    Object named = body(ClusterRoutes.Named.class);
    paths.put(ClusterRoutes.PATH, get("The members of its cluster, if it is in one."));
    paths.put(ClusterRoutes.PATH + "/add", post("Adds a member. For admins.", addition, members));
    paths.put(
        ClusterRoutes.PATH + "/remove", post("Removes a member. For admins.", named, members));
    paths.put(
        ClusterRoutes.PATH + "/transfer",
        post("Makes a member the leader. For admins.", named, members));
  }

  private static void describeQueryApi(Map<String, Object> paths) {
    String begin = QueryApi.TEMPLATE + "/tx";
    Object database = pathParameter("databaseName");
    List<Object> named = List.of(database, pathParameter("id"));
    paths.put(
        QueryApi.TEMPLATE,
        Map.of(
            "parameters",
            List.of(database),
            "post",
            query("Runs one Cypher statement, as Neo4j's Query API does.")));
    paths.put(
        begin,
        Map.of(
            "parameters",
            List.of(database),
            "post",
            query("Begins a transaction, and runs any statement in it.")));
    paths.put(
        begin + "/{id}",
        Map.of(
            "parameters", named,
            "post", query("Runs a statement in an open transaction."),
            "delete",
                Map.of(
                    "summary", "Rolls a transaction back.", "responses", queryResponses("200"))));
    paths.put(
        begin + "/{id}/commit",
        Map.of(
            "parameters",
            named,
            "post",
            query("Runs any statement, and commits the transaction.")));
  }

  private static Object query(String summary) {
    Object body =
        object(
            new TreeMap<>(
                Map.of(
                    "statement", type("string"),
                    "parameters", type("object"),
                    "includeCounters", type("boolean"),
                    "accessMode", Map.of("type", "string", "enum", List.of("READ", "WRITE")),
                    "maxExecutionTime", type("integer"),
                    "bookmarks", array(type("string")))),
            List.of());
    return Map.of(
        "summary", summary,
        "parameters", List.of(idempotencyKey()),
        "requestBody", Map.of("content", plainOrTyped(body)),
        "responses", queryResponses("202"));
  }

  private static Object queryResponses(String success) {
    Object error =
        object(
            Map.of("code", type("string"), "message", type("string")), List.of("code", "message"));
    Object errors = object(Map.of("errors", array(error)), List.of("errors"));
    return Map.of(
        success,
        Map.of(
            "description",
            "Success, unless it has errors.",
            "content",
            plainOrTyped(type("object"))),
        "default",
        Map.of("description", "Failure.", "content", plainOrTyped(errors)));
  }

  private static Object plainOrTyped(Object schema) {
    return Map.of(
        JSON, Map.of("schema", schema), QueryEnvelope.TYPED_JSON, Map.of("schema", schema));
  }

  private static Object pathParameter(String name) {
    return Map.of("name", name, "in", "path", "required", true, "schema", type("string"));
  }

  private static Object failure() {
    return object(
        properties(RecordShape.of(Responses.Mistake.class).fields(), true),
        RecordShape.of(Responses.Failure.class).names());
  }

  private static Map<String, ?> array(Object items) {
    return Map.of("type", "array", "items", items);
  }

  private static Object get(String summary) {
    return Map.of("get", operation(summary, JSON, type("object")));
  }

  private static Object post(String summary, Object body, Object result) {
    Map<String, Object> operation = operation(summary, JSON, result);
    operation.put("requestBody", requestBody(body));
    operation.put("parameters", List.of(idempotencyKey()));
    return Map.of("post", operation);
  }

  private static Object idempotencyKey() {
    return Map.of(
        "name",
        IdempotencyKey.HEADER,
        "in",
        "header",
        "description",
        "A write that its user sends again with this key, within %s minutes, runs once."
            .formatted(KeyedWrites.RETENTION.toMinutes()),
        "schema",
        Map.of("type", "string", "minLength", 1, "maxLength", IdempotencyKey.LONGEST));
  }

  private static Map<String, Object> operation(String summary, String mediaType, Object result) {
    Object failure = content(JSON, Map.of("$ref", "#/components/schemas/Failure"));
    Object responses =
        Map.of(
            "200", Map.of("description", "Success.", "content", content(mediaType, result)),
            "default", Map.of("description", "Failure.", "content", failure));
    return new TreeMap<>(Map.of("summary", summary, "responses", responses));
  }

  private static Object content(String mediaType, Object schema) {
    return Map.of(mediaType, Map.of("schema", schema));
  }

  private static Object object(List<Field> fields, boolean isResult) {
    return object(
        properties(fields, isResult),
        fields.stream().filter(field -> !field.optional()).map(Field::name).toList());
  }

  private static Map<String, Object> properties(List<Field> fields, boolean isResult) {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Field field : fields) {
      Map<String, ?> schema = schema(field.type(), isResult);
      Map<String, Object> property =
          new TreeMap<>(field.optional() ? Map.of("anyOf", List.of(schema, type("null"))) : schema);
      if (!field.description().isEmpty()) {
        property.put("description", field.description());
      }
      properties.put(field.name(), property);
    }
    return properties;
  }

  private static Map<String, ?> object(Map<String, Object> properties, List<String> required) {
    return Map.of("type", "object", "properties", properties, "required", required);
  }

  /** The JSON Schema of a type, spelt as in {@link Field#type}. */
  private static Map<String, ?> schema(String type, boolean isResult) {
    return switch (type) {
      case "boolean", "string" -> type(type);
      case "int" -> Map.of("type", "integer", "format", "int32");
      case "long" -> Map.of("type", "integer", "format", "int64");
      case "float", "double" -> Map.of("type", "number", "format", type);
      case "localdate" -> Map.of("type", "string", "format", "date");
      case "instant" -> Map.of("type", "string", "format", "date-time");
      case "uuid", "duration" -> Map.of("type", "string", "format", type);
      case "bytes" -> Map.of("type", "string", "contentEncoding", "base64");
      case "point" ->
          object(
              new TreeMap<>(
                  Map.of(
                      "x", type("number"),
                      "y", type("number"),
                      "z", type("number"),
                      "crs", type("string"))),
              List.of("x", "y"));
      case String list when list.startsWith("[") ->
          array(schema(list.substring(1, list.length() - 1), isResult));
      case String map when map.startsWith("{") -> Map.of("type", "object", "description", map);
      // A result spells a choice as its constant does, in a case that the type does not tell.
      case String choice when choice.contains("|") ->
          isResult
              ? Map.of("type", "string", "description", choice)
              : Map.of("type", "string", "enum", List.of(choice.split("\\|")));
      default -> Map.of("description", type);
    };
  }

  private static Map<String, ?> type(String name) {
    return Map.of("type", name);
  }
}
