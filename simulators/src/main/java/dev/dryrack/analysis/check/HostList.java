package dev.dryrack.analysis.check;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Slurm's way to write many hosts: {@code gpu[001-003,007],login1}. */
public final class HostList {
    private static final int MAX_HOSTS = 100_000;
    private static final int MAX_NAME = 255;
    private static final Pattern PART = Pattern.compile("([^\\[\\],\\s\\p{Cc}]++)|\\[([^\\[\\]]*+)]|[,\\s]++");
    private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,9})(?:-(\\d{1,9}))?\\s*");

    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+");

    private HostList() {}

    /** @throws InvalidInputException if the list is malformed, empty or too long */
    static List<String> expand(String list) {
        List<String> hosts = new ArrayList<>();
        List<String> open = List.of("");
        Matcher part = PART.matcher(list + ",");
        for (int at = 0; at <= list.length(); at = part.end()) {
            if (!part.region(at, list.length() + 1).lookingAt()) {
                throw malformed(list);
            } else if (part.group(1) != null) {
                open = append(open, List.of(part.group(1)));
            } else if (part.group(2) != null) {
                open = append(open, numbers(part.group(2), list));
            } else {
                open.stream().filter(host -> !host.isEmpty()).forEach(hosts::add);
                requireFew(hosts.size());
                open = List.of("");
            }
        }
        if (hosts.isEmpty()) {
            throw malformed(list);
        }
        return hosts;
    }

    /** What a host is known by. A log gives its name with or without the domain, and in any case. */
    public static String key(String host) {
        int dot = host.indexOf('.');
        return (dot < 0 || ADDRESS.matcher(host).matches() ? host : host.substring(0, dot)).toLowerCase(Locale.ROOT);
    }

    /** A range's numbers are as wide as its first. */
    private static List<String> numbers(String ranges, String list) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            if (!range.matches()) {
                throw malformed(list);
            }
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (last < first) {
                throw malformed(list);
            }
            requireFew(numbers.size() + last - first + 1L);
            String format = "%0" + range.group(1).length() + "d";
            IntStream.rangeClosed(first, last)
                    .forEach(number -> numbers.add(String.format(Locale.ROOT, format, number)));
        }
        return numbers;
    }

    private static List<String> append(List<String> starts, List<String> ends) {
        requireFew((long) starts.size() * ends.size());
        if (starts.get(0).length() + ends.get(0).length() > MAX_NAME) {
            throw new InvalidInputException("", "expected names of at most " + MAX_NAME + " characters");
        }
        return starts.stream()
                .flatMap(start -> ends.stream().map(start::concat))
                .toList();
    }

    private static void requireFew(long hosts) {
        if (hosts > MAX_HOSTS) {
            throw new InvalidInputException("", "expected at most " + MAX_HOSTS + " hosts");
        }
    }

    private static InvalidInputException malformed(String list) {
        return new InvalidInputException(
                "", "expected a host list such as gpu[001-064,070],login1, but found " + Names.quote(list));
    }
}
