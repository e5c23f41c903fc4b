package dev.dryrack.api.openapi;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.example.Example;
import dev.dryrack.api.example.Examples;
import dev.dryrack.api.http.Body;
import dev.dryrack.api.http.Problem;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Schemas;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** springdoc finds the routes. This gives them their bodies, their problems and their schemas. */
@Component
class OpenApiDocument implements ModelConverter, OperationCustomizer, OpenApiCustomizer {
    static {
        SpringDocUtils.getConfig()
                .addRequestWrapperToIgnore(Caller.class)
                .addAnnotationsToIgnore(Body.class)
                .addResponseWrapperToIgnore(DeferredResult.class);
    }

    /** Shared, because swagger keeps one converter of a class for the whole JVM, however many services it runs. */
    private static final Set<Class<?>> RESPONSES = ConcurrentHashMap.newKeySet();

    private final Kinds kinds;
    private final Examples examples;
    private final Set<Class<?>> inputs = ConcurrentHashMap.newKeySet();

    OpenApiDocument(Kinds kinds, Examples examples) {
        this.kinds = kinds;
        this.examples = examples;
        RESPONSES.add(Problem.class);
    }

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> type = Json31.mapper().constructType(annotated.getType()).getRawClass();
        if (type.isRecord()) {
            return reference(register(RESPONSES, type));
        } else if (type == SseEmitter.class) {
            return schema(Json.object().put("type", "string"));
        }
        return chain.hasNext() ? chain.next().resolve(annotated, context, chain) : null;
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod route) {
        for (MethodParameter parameter : route.getMethodParameters()) {
            Body body = parameter.getParameterAnnotation(Body.class);
            if (body != null) {
                operation.requestBody(
                        new RequestBody().required(true).content(content(body, parameter.getParameterType())));
            }
        }
        Content problem =
                new Content().addMediaType("application/problem+json", new MediaType().schema(reference("Problem")));
        operation
                .getResponses()
                .addApiResponse(
                        "default", new ApiResponse().description("An error").content(problem));
        return operation;
    }

    @Override
    public void customise(OpenAPI document) {
        Schemas schemas = new Schemas();
        // Responses first, so that they keep the plain names that the routes refer to.
        RESPONSES.stream().sorted(Comparator.comparing(Class::getName)).forEach(schemas::response);
        inputs.stream().sorted(Comparator.comparing(Class::getName)).forEach(schemas::input);
        new RequestSchemas(kinds, schemas).define();
        ResultSchemas.define(kinds, schemas);
        Components components = requireNonNullElse(document.getComponents(), new Components());
        schemas.definitions().forEach((name, definition) -> components.addSchemas(name, schema(definition)));
        components.addSecuritySchemes(
                "token",
                new SecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .description("Needed only where access control is on."));
        document.components(components)
                .addSecurityItem(new SecurityRequirement().addList("token"))
                .servers(List.of(new Server().url("/")))
                .info(
                        new Info()
                                .title("Dryrack")
                                .version("1")
                                .description(
                                        "Benchmark hardware that you don't have, and find out whether the hardware you do have is as fast as it should be."));
        // Reflection lists routes in no fixed order, and the committed copy of this document must not change by itself.
        Map<String, PathItem> paths = new TreeMap<>(document.getPaths());
        document.getPaths().clear();
        document.getPaths().putAll(paths);
    }

    private Content content(Body body, Class<?> type) {
        MediaType media = new MediaType();
        if (type != JsonNode.class) {
            media.schema(schema(Json.object().put("type", "string"))).example(body.example());
            return new Content().addMediaType(type == String.class ? "text/plain" : "application/octet-stream", media);
        }
        if (body.example().isEmpty()) {
            for (Example example : examples.listExamples().items()) {
                media.addExamples(
                        example.id(),
                        new io.swagger.v3.oas.models.examples.Example()
                                .summary(example.request().path("name").asString())
                                .value(plain(example.request())));
            }
        } else {
            media.example(plain(Json.parse(body.example())));
        }
        return new Content()
                .addMediaType(
                        "application/json",
                        media.schema(
                                reference(body.schema().isEmpty() ? register(inputs, body.type()) : body.schema())));
    }

    private static String register(Set<Class<?>> records, Class<?> type) {
        records.add(type);
        return Schemas.plainName(type);
    }

    private static Schema<?> reference(String name) {
        return new Schema<>().$ref(Schemas.PREFIX + name);
    }

    private static Schema<?> schema(ObjectNode json) {
        return Json31.mapper().convertValue(plain(json), Schema.class);
    }

    /** As maps and lists, since springdoc writes with Jackson 2, which does not know Jackson 3's trees. */
    private static Object plain(JsonNode json) {
        return Json.MAPPER.treeToValue(json, Object.class);
    }
}
