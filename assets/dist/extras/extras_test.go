package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestNoticesCoverEveryLinkedModuleAndFont(t *testing.T) {
	testkit.NeedGo(t)
	text, err := notices([]string{runtime.GOOS})
	if err != nil {
		t.Fatal(err)
	}
	modules, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}: \n{{end}}{{end}}",
		"berm/cmd/berm", "berm/cmd/berm-server").Output()
	if err != nil || !bytes.Contains(modules, []byte("/ebiten/")) {
		t.Fatalf("go list gave %q, %v", modules, err)
	}
	for _, want := range append(strings.Split(string(modules), "\n"),
		"Go: LICENSE", "roboto/ttfs/LICENSE", "Bigelow & Holmes", "Baekmuk License", "SIL OPEN FONT LICENSE", "NOTICE.md",
	) {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func TestAModuleWithoutALicenceIsRefused(t *testing.T) {
	p := linked{Dir: t.TempDir()}
	p.Module.Path, p.Module.Dir = "example.com/bare", p.Dir
	if _, err := gather([]linked{p}); err == nil || !strings.Contains(err.Error(), "example.com/bare has no licence") {
		t.Errorf("got %v", err)
	}
}

func TestUniversalProgramHoldsEachOnAPageOfItsOwn(t *testing.T) {
	folder, cpus := t.TempDir(), []macho.Cpu{macho.CpuAmd64, macho.CpuArm64}
	var programs []string
	for _, cpu := range cpus {
		data, _ := binary.Append(nil, binary.LittleEndian, macho.FileHeader{Magic: macho.Magic64, Cpu: cpu, Type: macho.TypeExec})
		programs = append(programs, filepath.Join(folder, cpu.String()))
		testkit.Write(t, programs[len(programs)-1], append(data, "the rest"...))
	}
	path := filepath.Join(folder, "both")
	if err := writeUniversal(path, programs); err != nil {
		t.Fatal(err)
	}
	fat, err := macho.OpenFat(path)
	if err != nil {
		t.Fatal(err)
	}
	defer fat.Close()
	for i, cpu := range cpus {
		if arch := fat.Arches[i]; arch.File.Cpu != cpu || arch.Offset != uint32(i+1)*16384 || arch.Size != 36 {
			t.Errorf("%v is at %+v", cpu, arch.FatArchHeader)
		}
	}
}
