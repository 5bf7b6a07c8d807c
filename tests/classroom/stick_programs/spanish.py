# Author: Estudiante C    Course: Programación I    Date: 03/03/2026
# Assignment no. 1
# Description:
#   El juego de los palitos.


def pedir(pregunta, vale):
    respuesta = input(pregunta).strip()
    return respuesta if vale(respuesta) else pedir(pregunta, vale)


def jugar(palitos, turno, aviso=False):
    if turno == "c":
        quita = {0: 1, 1: 1, 2: 2, 3: 3}[palitos % 4]
        print("Quito", quita)
    else:
        quita = {"1": 1, "2": 2, "3": 3}.get(input("¿Cuántos quitas (1-3)? "))
        if not quita:
            return "Abandonas la partida." if aviso else jugar(palitos, turno, True)
    palitos -= quita
    print("  {}({})".format("|" * palitos, palitos))
    if palitos == 0:
        return "Gano yo." if turno == "c" else "¡Ganaste!"
    return jugar(palitos, "u" if turno == "c" else "c")


if __name__ == "__main__":
    print("Buenos días.")
    inicio = pedir("¿Cuántos palitos? ", lambda r: r.isdecimal() and int(r) > 9)
    print(jugar(int(inicio), pedir("¿Quién empieza? ", {"c", "u"}.__contains__)))
    print("Adiós.")
