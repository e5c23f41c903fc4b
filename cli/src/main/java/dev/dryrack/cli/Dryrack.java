package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.cli.failure.Exit;
import dev.dryrack.cli.failure.Passwords;
import dev.dryrack.db.backup.BackupException;
import dev.dryrack.db.embedded.PostgresException;
import dev.dryrack.job.Provenance;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A new command is one class, and one line in the list below. */
@Command(
        name = "dryrack",
        description = "Benchmark hardware that you don't have, and check the hardware that you do.",
        versionProvider = Dryrack.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        subcommands = {
            ServeCommand.class,
            WorkerCommand.class,
            RunCommand.class,
            SubmitCommand.class,
            JobsCommand.class,
            ResultCommand.class,
            CancelCommand.class,
            MachinesCommand.class,
            ImportCommand.class,
            CheckCommand.class,
            ModelCommand.class,
            AccuracyCommand.class,
            FitCommand.class,
            CalibrateCommand.class,
            MeasureCommand.class,
            ClustersCommand.class,
            CompareCommand.class,
            SensitivityCommand.class,
            StudyCommand.class,
            BaselineCommand.class,
            PruneCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            TokenCommand.class,
            CompletionCommand.class,
        })
public final class Dryrack {
    // Declared by hand, because picocli's standard pair needs the interpolation that is turned off below.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Dryrack() {}

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, false, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        System.exit(execute(System.getenv(), out, err, arguments));
    }

    static int execute(Map<String, String> environment, Writer answers, Writer messages, String... arguments) {
        var out = new PrintWriter(new PlainWriter(answers));
        var err = new PrintWriter(new PlainWriter(messages), true);
        try {
            for (String argument : arguments) {
                // Java puts this in place of bytes that the locale cannot decode.
                if (argument.indexOf('\uFFFD') >= 0) {
                    return fail(
                            Names.quote(Passwords.hide(argument))
                                    + " is not valid text in this locale: use one with UTF-8, such as LC_ALL=C.UTF-8",
                            err);
                }
            }
            return new CommandLine(new Dryrack())
                    .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                    .setOut(out)
                    .setErr(err)
                    .setDefaultValueProvider(new EnvironmentDefaults(environment))
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    // An @ or a ${...} in a name or a password is just text.
                    .setExpandAtFiles(false)
                    .setInterpolateVariables(false)
                    .setParameterExceptionHandler((e, unused) -> misuse(e, err))
                    .setExecutionExceptionHandler((e, command, parsed) -> fail(describe(e), err))
                    .execute(arguments);
        } catch (VirtualMachineError | LinkageError e) {
            // Left alone these would exit with 1, which scripts read as a verdict.
            return fail(describe(e), err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int misuse(ParameterException e, PrintWriter err) {
        CommandLine command = e.getCommandLine();
        if (command.getParent() == null && !(e instanceof UnmatchedArgumentException)) {
            command.usage(err, CommandLine.Help.Ansi.OFF);
            return Exit.ERROR;
        }
        fail(e.getMessage() + " (see `" + command.getCommandSpec().qualifiedName() + " --help`)", err);
        UnmatchedArgumentException.printSuggestions(e, err);
        return Exit.ERROR;
    }

    private static String describe(Throwable e) {
        if (e instanceof InvalidInputException invalid && invalid.violations().size() > 1) {
            return invalid.violations().stream()
                    .map(violation -> "\n  " + violation)
                    .collect(joining("", "Several things are wrong:", ""));
        }
        if (e instanceof CommandFailure
                || e instanceof PostgresException
                || e instanceof BackupException
                || e instanceof InvalidInputException) {
            return String.valueOf(e.getMessage());
        }
        if (e instanceof OutOfMemoryError) {
            return "Out of memory: allow more, as with DRYRACK_JAVA_OPTS=-Xmx16g";
        }
        var trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    private static int fail(String message, PrintWriter err) {
        err.println("dryrack: " + Passwords.hide(message));
        return Exit.ERROR;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Dryrack " + Provenance.VERSION + ", model version " + Kinds.MODEL_VERSION};
        }
    }
}
