import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a Java submission so that an uncaught exception has an exit code of its own.
 *
 * <p>Arguments: the main class, the exit codes for an exception and for a lack of memory, then the
 * program's own arguments. Names from java.lang are spelled out, as a student's class may hide them.
 */
final class MazegradeLauncher implements java.lang.Thread.UncaughtExceptionHandler {
    private final int threw;
    private final int outOfMemory;

    private MazegradeLauncher(int threw, int outOfMemory) {
        this.threw = threw;
        this.outOfMemory = outOfMemory;
    }

    public static void main(java.lang.String[] args) throws java.lang.Throwable {
        java.lang.Thread.setDefaultUncaughtExceptionHandler(
                new MazegradeLauncher(java.lang.Integer.parseInt(args[1]), java.lang.Integer.parseInt(args[2])));
        // Loaded now, because there may be no memory left to load it with later.
        java.lang.Runtime.getRuntime().removeShutdownHook(new java.lang.Thread());
        java.lang.Class<?> program = java.lang.Class.forName(args[0]);
        java.lang.Object[] arguments = {Arrays.copyOfRange(args, 3, args.length)};
        Method main;
        try {
            main = program.getDeclaredMethod("main", java.lang.String[].class);
        } catch (java.lang.NoSuchMethodException absent) {
            main = program.getDeclaredMethod("main");
            arguments = new java.lang.Object[0];
        }
        main.setAccessible(true);
        java.lang.Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            java.lang.reflect.Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        try {
            main.invoke(instance, arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }

    @java.lang.Override
    public void uncaughtException(java.lang.Thread thread, java.lang.Throwable error) {
        try {
            java.lang.System.out.flush();
            java.lang.StackTraceElement[] frames = error.getStackTrace();
            int kept = frames.length;
            while (kept > 0 && frames[kept - 1].getClassName().matches("MazegradeLauncher|.*\\.reflect\\..*")) {
                kept--;
            }
            error.setStackTrace(Arrays.copyOf(frames, kept));
            java.lang.System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        } finally {
            java.lang.Runtime.getRuntime().halt(error instanceof java.lang.OutOfMemoryError ? outOfMemory : threw);
        }
    }
}
