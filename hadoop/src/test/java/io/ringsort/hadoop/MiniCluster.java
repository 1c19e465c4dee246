package io.ringsort.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * HDFS and YARN in this JVM, with a JVM for each container. Its files and logs stay in {@code target/cluster}. It is never
 * stopped, which takes YARN ten seconds: the end of this JVM's PID namespace ends it all.
 */
final class MiniCluster {
    private static final Path HOME = Path.of("target/cluster").toAbsolutePath();

    private static final List<String> JVM_FLAGS = List.of(
            "-Xmx256m",
            "-Xmn96m",
            "-XX:MetaspaceSize=128m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Djava.net.preferIPv4Stack=true",
            "-Djdk.net.hosts.file=" + System.getProperty("jdk.net.hosts.file"));

    private final MiniDFSCluster hdfs;
    private final String[] logDirectories;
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
        MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn");
        yarn.init(conf);
        yarn.start();
        logDirectories = yarn.getNodeManager(0).getConfig().getStrings("yarn.nodemanager.log-dirs");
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
        conf.set("fs.file.impl", LocalFileSystem.class.getName()); // the clients have only Hadoop's classes
        conf.set("hadoop.tmp.dir", HOME.resolve("tmp").toString());
        conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
        conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        conf.setInt("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
        conf.setInt("yarn.scheduler.minimum-allocation-mb", 128);
        conf.setInt("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
        conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 8192); // the tests run side by side
        conf.setInt("yarn.resourcemanager.am.max-attempts", 2);
        conf.setInt("mapreduce.task.progress-report.interval", 500);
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
                        String.join(" ", JVM_FLAGS),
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
                        List.of(
                                "mapreduce.map.speculative",
                                "mapreduce.reduce.speculative",
                                "yarn.nodemanager.log-container-debug-info.enabled",
                                "yarn.nodemanager.container-monitor.enabled",
                                "yarn.nodemanager.container-metrics.enable"),
                        "300",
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
        command.addAll(JVM_FLAGS);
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
        // Not all of HOME, where running containers' directories come and go.
        for (String logs : logDirectories) {
            for (File log : FileUtils.listFiles(new File(logs), new NameFileFilter("syslog"), TrueFileFilter.TRUE)) {
                lines.addAll(Files.readAllLines(log.toPath(), ISO_8859_1));
            }
        }
        return lines;
    }
}
