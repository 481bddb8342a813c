package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"battleship/internal/testenv"
)

func TestProgramsGetOnlyTheirThreeStreams(t *testing.T) {
	// As after exec 7>>file in a shell, this one stays open across exec.
	path := filepath.Join(t.TempDir(), "mine")
	opened, err := unix.Open(path, unix.O_CREAT|unix.O_WRONLY, 0o600)
	require.NoError(t, err)
	inherited, err := unix.FcntlInt(uintptr(opened), unix.F_DUPFD, 50)
	require.NoError(t, err)
	defer closeFiles(opened, inherited)
	for way := range ways() {
		p, pid := startReady(t, open(t, way), waiting())
		files, err := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/fd")
		require.NoError(t, err)
		assert.Len(t, files, 3, way)
		p.Stop()
	}
}

// A rule for a file on a 9p drive holds only while the file is open.
func TestTheFilesOfARuleStayOpenWhileTheProgramRuns(t *testing.T) {
	if os.Geteuid() != 0 {
		testenv.Missing(t, "root, to see a supervisor's files")
	}
	command := waiting()
	command.Readable = []string{t.TempDir()}
	pool := open(t, "confined")
	if len(pool.Gaps()) > 0 {
		testenv.Missing(t, "Landlock and user namespaces")
	}
	p, _ := startReady(t, pool, command)
	links := "/proc/" + strconv.Itoa(p.supervisor.process.Pid) + "/fd/*"
	held := func() (paths []string) {
		files, _ := filepath.Glob(links)
		for _, file := range files {
			path, _ := os.Readlink(file)
			paths = append(paths, path)
		}
		return paths
	}
	assert.Contains(t, held(), command.Readable[0])
	p.Stop()
	assert.NotContains(t, held(), command.Readable[0])
}

func TestProcessesAreLimitedOnlyWhereTheKernelCountsThemApart(t *testing.T) {
	for kernel, want := range map[string]bool{
		"4.19.0-25-amd64": false, "5.10.16.3-microsoft-standard-WSL2": false, "5.13.0": false, "5.14.0-362.el9": true, "6.1.0": true, "odd": false,
	} {
		_, limited := resourceLimits(false, true, kernel)[unix.RLIMIT_NPROC]
		assert.Equal(t, want, limited, kernel)
	}
	assert.NotContains(t, resourceLimits(false, false, "6.1.0"), unix.RLIMIT_NPROC)
}

func TestFewOpenFilesAreEnoughOrRefusedClearly(t *testing.T) {
	testenv.Slow(t)
	for limit, want := range map[int]string{24: "only 24 open files are allowed here, and running entries needs 128", minOpenFiles: ""} {
		probe := probeCommand("few-files", strconv.Itoa(limit))
		cmd := exec.Cmd{Path: probe.Path, Args: probe.Args, Env: append(probe.Env[:1], "TMPDIR="+t.TempDir(), "GOCOVERDIR="+t.TempDir())}
		output, err := cmd.CombinedOutput()
		assert.Equal(t, want == "", err == nil, "%s", output)
		assert.True(t, strings.HasPrefix(string(output), want), "%s", output)
	}
}

func TestAFullDiskIsAnErrorUnlessTheProgramFilledIt(t *testing.T) {
	disk, files := t.TempDir(), t.TempDir()
	if unix.Mount("tmpfs", disk, "tmpfs", 0, "size=1m") != nil {
		testenv.Missing(t, "the right to mount a small disk")
	}
	t.Cleanup(func() { assert.NoError(t, unix.Unmount(disk, unix.MNT_DETACH)) })
	pool, err := NewPool(disk, false)
	require.NoError(t, err)
	defer pool.Close()
	_, exit := finish(t, pool, shell("cat /dev/zero > all"))
	assert.Equal(t, Exit{Status: 1}, exit)

	require.ErrorIs(t, os.WriteFile(filepath.Join(disk, "other"), make([]byte, 2<<20), 0o600), unix.ENOSPC)
	require.NoError(t, os.WriteFile(filepath.Join(files, "data"), []byte("x"), 0o600))
	reading := shell("test -s data")
	reading.CopyFrom = files
	for want, command := range map[string]Command{"is full": shell("echo x > log"), "no space left": reading} {
		p, err := pool.Start(command)
		require.NoError(t, err)
		_, err = readAll(p)
		p.Stop()
		assert.ErrorContains(t, err, want)
	}
}

func TestTheMachinesRoomIsMeasured(t *testing.T) {
	var system unix.Sysinfo_t
	require.NoError(t, unix.Sysinfo(&system))
	free, known := FreeMemory()
	require.True(t, known)
	assert.Greater(t, free, int64(1<<20))
	assert.Less(t, float64(free), float64(system.Totalram)*float64(system.Unit))

	var meter IdleMeter
	_, known = meter.Idle()
	assert.False(t, known, "at the first call")
	for start := time.Now(); time.Since(start) < 10*Tick; {
		continue // this keeps a processor busy
	}
	idle, known := meter.Idle()
	require.True(t, known)
	assert.Less(t, idle, float64(runtime.NumCPU())-0.25)
}
