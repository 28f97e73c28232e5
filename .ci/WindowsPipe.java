import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;

/** Gives a program a Windows pipe as stdin, since Wine cannot peek into a Unix one as Java does. */
public final class WindowsPipe {
  public static void main(String[] command) throws Exception {
    Process program =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.INHERIT)
            .redirectError(Redirect.INHERIT)
            .start();
    program.onExit().thenRun(() -> System.exit(program.exitValue()));
    FileInputStream in = new FileInputStream(FileDescriptor.in);
    try (OutputStream out = program.getOutputStream()) {
      byte[] bytes = new byte[8192];
      for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
        out.write(bytes, 0, count);
        out.flush();
      }
    }
    System.exit(program.waitFor());
  }
}
