package dev.dryrack.job;

import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.Doc;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("The answer to a job's goal.")
public record Decision(
        @Doc("The answer in a sentence or two.") String headline,

        @Doc("Whether each combination of per has a point that meets require.")
        boolean met,

        @Doc("The metric or swept path of the goal.") String objective,
        List<String> per,

        @Doc("The second metric, if there is one.") @Nullable
        String against,

        @Doc("One for each combination of per, up to 200.") List<Answer> answers,

        @Doc(
                "The points that no other of their combination beats on both the objective and the second metric, thinned to 500.")
        List<Unbeaten> frontier) {

    public record Answer(
            @Doc("The values of per.") ObjectNode group,

            @Doc("If false, no point meets require, and this is the nearest miss.")
            boolean met,

            Point point,

            @Doc("The next best that meets require.") @Nullable
            Point runnerUp,

            @Doc("Whether the model's error could change the answer.")
            boolean withinError,

            String words,

            @Doc("A sentence for each way in which it could, and last one on how large that error is.")
            List<String> doubts) {}

    public record Unbeaten(
            int index,

            @Doc("In the metric's unit, or for a swept quantity in bytes, bytes a second, microseconds or hertz.")
            double objective,

            double against,
            @Doc("Whether it meets require.") boolean met) {}

    /** All of it in words, the answer first. What several answers have in common is said once. */
    public List<String> sentences() {
        Set<String> sentences = new LinkedHashSet<>(List.of(headline));
        for (Answer answer : answers) {
            if (per.isEmpty()) {
                sentences.addAll(answer.doubts());
            } else {
                sentences.add(Stream.concat(
                                Stream.of(answer.words()),
                                answer.doubts().stream()
                                        .limit(Math.max(0, answer.doubts().size() - 1L)))
                        .collect(joining(" ")));
            }
        }
        answers.stream()
                .filter(Answer::withinError)
                .forEach(answer ->
                        sentences.add(answer.doubts().get(answer.doubts().size() - 1)));
        if (per.isEmpty() && frontier.size() > 1) {
            sentences.add("Nothing beats these on both %s and %s: %s."
                    .formatted(
                            Params.heading(objective),
                            against,
                            frontier.stream().map(point -> "#" + point.index()).collect(joining(", "))));
        }
        return List.copyOf(sentences);
    }
}
