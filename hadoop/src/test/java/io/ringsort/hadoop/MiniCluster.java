package io.ringsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.NameFileFilter;
import org.apache.commons.io.filefilter.TrueFileFilter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** HDFS and YARN in this JVM, with a JVM for each container. Its files and logs stay in {@code target/cluster}. */
final class MiniCluster implements AutoCloseable {
    private static final Path HOME = Path.of("target/cluster").toAbsolutePath();

    private static final String JVM_FLAGS = "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"
            + " -Djava.net.preferIPv4Stack=true -Djdk.net.hosts.file=" + System.getProperty("jdk.net.hosts.file");

    private final MiniDFSCluster hdfs;
    private final MiniMRYarnCluster yarn;
    private final Path confDirectory = HOME.resolve("conf");

    /** What a command printed, and how it ended. */
    record Outcome(int exitCode, String output) {}

    MiniCluster() throws IOException {
        // The shuffle service and the application master listen on every address, and have no setting for it.
        assertThat(NetworkInterface.networkInterfaces().map(NetworkInterface::getName))
                .as("the network interfaces of the test's namespace")
                .containsExactly("lo");
        FileUtil.fullyDelete(HOME.toFile());
        System.setProperty("test.build.data", HOME.toString());
        Configuration conf = settings();
        hdfs = new MiniDFSCluster.Builder(conf, HOME.resolve("hdfs").toFile()).build();
        conf.set("fs.defaultFS", hdfs.getURI().toString());
        yarn = new MiniMRYarnCluster("yarn");
        yarn.init(conf);
        yarn.start();
        Files.createDirectories(confDirectory);
        try (OutputStream site = Files.newOutputStream(confDirectory.resolve("mapred-site.xml"))) {
            yarn.getConfig().writeXml(site);
        }
        for (String name : List.of("core-site.xml", "yarn-site.xml")) {
            Files.copy(confDirectory.resolve("mapred-site.xml"), confDirectory.resolve(name));
        }
        Files.writeString(confDirectory.resolve("log4j.properties"), """
                log4j.rootLogger=INFO, out
                log4j.appender.out=org.apache.log4j.ConsoleAppender
                log4j.appender.out.layout=org.apache.log4j.SimpleLayout
                """);
    }

    private static Configuration settings() {
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", HOME.resolve("tmp").toString());
        conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
        conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        conf.setInt("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
        conf.setInt("yarn.scheduler.minimum-allocation-mb", 128);
        conf.setInt("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
        conf.setInt("mapreduce.task.io.sort.mb", 1);
        conf.setFloat("mapreduce.job.reduce.slowstart.completedmaps", 1);
        Map.of(
                        "127.0.0.1",
                        List.of(
                                "yarn.resourcemanager.hostname",
                                "yarn.resourcemanager.bind-host",
                                "yarn.nodemanager.hostname",
                                "yarn.nodemanager.bind-host",
                                "yarn.timeline-service.hostname",
                                "mapreduce.jobhistory.bind-host"),
                        JVM_FLAGS,
                        List.of(
                                "yarn.app.mapreduce.am.command-opts",
                                "mapreduce.map.java.opts",
                                "mapreduce.reduce.java.opts"),
                        "JAVA_HOME=" + System.getProperty("java.home"),
                        List.of("yarn.app.mapreduce.am.env", "mapreduce.map.env", "mapreduce.reduce.env"),
                        "512",
                        List.of(
                                "yarn.app.mapreduce.am.resource.mb",
                                "mapreduce.map.memory.mb",
                                "mapreduce.reduce.memory.mb"),
                        "1",
                        List.of(
                                "mapreduce.am.max-attempts",
                                "mapreduce.map.maxattempts",
                                "mapreduce.reduce.maxattempts"),
                        "false",
                        List.of("mapreduce.map.speculative", "mapreduce.reduce.speculative"),
                        "100",
                        List.of(
                                "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms",
                                "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms",
                                "yarn.nodemanager.process-kill-wait.ms",
                                "mapreduce.client.completion.pollinterval",
                                "mapreduce.client.progressmonitor.pollinterval"))
                .forEach((value, names) -> names.forEach(name -> conf.set(name, value)));
        return conf;
    }

    FileSystem files() throws IOException {
        return hdfs.getFileSystem();
    }

    void upload(Path local, String remote) throws IOException {
        files().copyFromLocalFile(new org.apache.hadoop.fs.Path(local.toUri()), new org.apache.hadoop.fs.Path(remote));
    }

    Path download(String remote, Path local) throws IOException {
        files().copyToLocalFile(
                        false,
                        new org.apache.hadoop.fs.Path(remote),
                        new org.apache.hadoop.fs.Path(local.toUri()),
                        true);
        return local;
    }

    /** Does what {@code hadoop jar ARGUMENTS} does on a machine that has only Hadoop, set up for this cluster. */
    Outcome hadoopJar(String... arguments) throws IOException, InterruptedException {
        String hadoop = Stream.of(System.getProperty("java.class.path").split(":"))
                .filter(entry -> entry.endsWith(".jar"))
                .collect(Collectors.joining(":"));
        return java(confDirectory + ":" + hadoop, "org.apache.hadoop.util.RunJar", arguments);
    }

    static Outcome java(String classPath, String mainClass, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(JVM_FLAGS.split(" ", 5)));
        command.addAll(List.of("-cp", classPath, mainClass));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile(HOME, "client", ".log");
        Process client = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            return new Outcome(client.waitFor(), Files.readString(output));
        } finally {
            client.destroyForcibly();
        }
    }

    /** Returns the lines of every container's log so far. */
    List<String> containerLogs() throws IOException {
        List<String> lines = new ArrayList<>();
        for (File log : FileUtils.listFiles(HOME.toFile(), new NameFileFilter("syslog"), TrueFileFilter.TRUE)) {
            lines.addAll(Files.readAllLines(log.toPath()));
        }
        return lines;
    }

    @Override
    public void close() {
        try {
            yarn.stop();
        } finally {
            hdfs.shutdown();
        }
    }
}
